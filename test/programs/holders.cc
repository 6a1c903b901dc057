// Keeps blocks from every kind of root and in the standard containers, and asks for a heap shot.
#include "preload/memleak.h"
#include "test/cases/case.h"

#include <list>
#include <map>
#include <memory>
#include <pthread.h>
#include <string>
#include <sys/mman.h>
#include <unordered_map>
#include <vector>

namespace shop
{
struct Item {
    virtual ~Item() = default;
    char name[40];
};
struct Priced {
    virtual ~Priced() = default;
    long price = 0;
};
struct Book : Item, Priced {
};
struct Lamp : Item {
};
struct Session : Item {
    std::string token = std::string(200, 'x');
};

std::vector<std::unique_ptr<Priced>> shelf;
std::unordered_map<int, std::shared_ptr<Session>> sessions;
std::map<int, std::string> index;
std::list<Item *> lamps;
} // namespace shop

void *one_owner, *other_owner;
static thread_local void *volatile per_thread;
static pthread_barrier_t barrier;

static NOINLINE void *allocate(size_t size)
{
    void *block = malloc(size);
    keep(block);
    return block;
}

static NOINLINE void add_book()
{
    shop::shelf.emplace_back(new shop::Book);
}

static NOINLINE void add_lamp()
{
    shop::lamps.push_back(new shop::Lamp);
}

static NOINLINE void add_session(int id)
{
    shop::sessions[id] = std::make_shared<shop::Session>();
}

static NOINLINE void add_entry(int id)
{
    keep(shop::index[id].assign(100, 'y').data());
}

static NOINLINE void keep_in_static()
{
    static void *volatile remembered;
    remembered = allocate(1001);
    keep(remembered);
}

static NOINLINE void keep_in_mapping()
{
    void *page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *static_cast<void *volatile *>(page) = allocate(1002);
}

static NOINLINE void keep_in_storage(size_t size)
{
    per_thread = allocate(size);
}

static NOINLINE void keep_in_key()
{
    pthread_key_t key;
    CHECK(pthread_key_create(&key, nullptr) == 0 && pthread_setspecific(key, allocate(1006)) == 0);
}

static NOINLINE void keep_twice()
{
    one_owner = other_owner = allocate(500000);
}

static void *worker(void *)
{
    printf("%d\n", gettid());
    pthread_setname_np(pthread_self(), "worker");
    keep_in_storage(1004);
    keep_in_key();
    void *volatile local = allocate(1005);
    scrub();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    free(local);
    return nullptr;
}

int main()
{
    pthread_t thread;
    pthread_barrier_init(&barrier, nullptr, 2);
    CHECK(pthread_create(&thread, nullptr, worker, nullptr) == 0);
    for (int i = 0; i < 1000; i++) {
        add_book();
        add_lamp();
        add_session(i);
        add_entry(i);
    }
    keep_in_static();
    keep_in_mapping();
    keep_in_storage(1003);
    keep_twice();
    pthread_barrier_wait(&barrier);
    scrub();
    memleak_snapshot();
    pthread_barrier_wait(&barrier);
    return pthread_join(thread, nullptr);
}
