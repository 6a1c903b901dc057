#include "common/database/claim.h"

#include "common/database/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FLAGS = O_NONBLOCK | O_NOCTTY | O_CLOEXEC
};

struct name {
    char text[PATH_MAX + sizeof ".old-wal"];
};

static struct name suffixed(const char *path, const char *suffix)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "%s%s", path, suffix);
    return name;
}

static void remove_log(const char *path)
{
    unlink(suffixed(path, "-wal").text);
    unlink(suffixed(path, "-shm").text);
}

void database_abandon(const char *path)
{
    remove_log(path);
    unlink(path);
}

static bool may_replace(const char *path)
{
    int fd = open(path, O_RDONLY | O_NOFOLLOW | OPEN_FLAGS);
    if (fd < 0)
        return errno == ENOENT;
    struct stat status;
    bool may = !fstat(fd, &status) && S_ISREG(status.st_mode) && !database_is_locked(fd) &&
               database_read_header(fd).content >= DATABASE_CUT_OFF;
    close(fd);
    return may;
}

// Renames an earlier recording to FILE.old. Returns NULL, or why it stays.
static const char *set_aside(const char *path, bool logged)
{
    const struct name old = suffixed(path, ".old");
    if (!may_replace(old.text))
        return "cannot be set aside, as its .old file is in use or is not a recording";
    if (logged && database_fold_log_at(path) == SQLITE_BUSY)
        return "is open in another program";
    // Renaming over a file would make ext4 write the other one out first.
    database_abandon(old.text);
    if (rename(path, old.text))
        return "cannot be renamed";
    // On a full disk the log could not be folded in, so it goes along.
    rename(suffixed(path, "-wal").text, suffixed(path, ".old-wal").text);
    return NULL;
}

// Returns false if the path has to be opened anew. Only the holder of a file's lock renames it or
// writes to it, so what is seen under the lock stays true.
static bool examine(struct claim *claim, int fd, const char *path)
{
    struct stat opened, named;
    if (!database_take_lock(fd)) {
        claim->refusal = "is being written by another run";
        return true;
    }
    if (!realpath(path, claim->path) || stat(claim->path, &named) || fstat(fd, &opened) ||
        named.st_dev != opened.st_dev || named.st_ino != opened.st_ino)
        return false;
    struct database_header header = database_read_header(fd);
    if (header.content == DATABASE_FOREIGN) {
        claim->refusal = "is not a recording";
        return true;
    }
    if (header.content != DATABASE_EMPTY) {
        claim->refusal = set_aside(claim->path, header.logged);
        return claim->refusal != NULL;
    }
    claim->refusal = NULL;
    return true;
}

// A file that another user made would let them read the recording. One that we have just made is
// ours whatever a network file system says of its owner.
static bool is_anothers_empty_file(const struct stat *status)
{
    return status->st_size == 0 && status->st_uid != geteuid();
}

static bool attempt(struct claim *claim, const char *path)
{
    struct stat status;
    claim->occupied = stat(path, &status) == 0;
    if (claim->occupied && !S_ISREG(status.st_mode)) {
        claim->occupied = false;
        claim->refusal = S_ISDIR(status.st_mode) ? strerror(EISDIR) : "not a regular file";
        return true;
    }
    if (claim->occupied && is_anothers_empty_file(&status)) {
        claim->refusal = "belongs to another user";
        return true;
    }
    int fd = open(path, O_RDWR | O_CREAT | OPEN_FLAGS, 0600);
    if (fd < 0) {
        claim->refusal = claim->occupied ? "is not writable" : strerror(errno);
        return true;
    }
    claim->occupied = true;
    bool settled = examine(claim, fd, path);
    if (settled && !claim->refusal)
        claim->fd = fd;
    else
        close(fd);
    return settled;
}

void database_claim(struct claim *claim, const char *path)
{
    enum {
        ATTEMPTS = 8
    };
    claim->fd = -1;
    for (int i = 0; i < ATTEMPTS; i++) {
        if (!attempt(claim, path))
            continue;
        if (claim->fd >= 0) {
            fchmod(claim->fd, 0600);
            remove_log(claim->path); // of a recording that was deleted without it
        }
        return;
    }
    claim->refusal = "keeps being replaced";
}
