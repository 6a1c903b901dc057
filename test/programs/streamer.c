// Streams numbered bytes through pipes and sockets that are mostly full or empty, and fails if one
// is lost or comes twice. Meanwhile several threads ask for shots with SIGPROF, so that each
// follows closely on the last.
#include "test/cases/case.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

enum {
    STREAMS = 12,
    ASKERS = 4,
    SHOTS_EACH = 100,
    PERIOD = 251,
    LONG_PIECE = 1 << 19,
    SHORT_PIECE = 1 << 12
};

static unsigned char pattern[LONG_PIECE + PERIOD];
static atomic_bool is_over;

static struct stream {
    int ends[2];
    bool is_socket, reader_waits;
    pthread_t writer, reader;
    size_t sent, received;
    unsigned char copy[LONG_PIECE];
} streams[STREAMS];

static size_t moved(ssize_t result)
{
    CHECK(result >= 0 || errno == EINTR);
    return result < 0 ? 0 : (size_t)result;
}

static void *write_stream(void *data)
{
    struct stream *stream = data;
    size_t size = stream->reader_waits ? SHORT_PIECE : LONG_PIECE;
    while (!is_over) {
        const unsigned char *next = pattern + stream->sent % PERIOD;
        stream->sent += moved(stream->is_socket ? send(stream->ends[1], next, size, 0)
                                                : write(stream->ends[1], next, size));
        if (stream->reader_waits)
            usleep(20000);
    }
    close(stream->ends[1]);
    return NULL;
}

static void *read_stream(void *data)
{
    struct stream *stream = data;
    for (ssize_t result = -1; result;) {
        result = stream->reader_waits ? recv(stream->ends[0], stream->copy, LONG_PIECE, MSG_WAITALL)
                                      : read(stream->ends[0], stream->copy, SHORT_PIECE);
        CHECK(memcmp(stream->copy, pattern + stream->received % PERIOD, moved(result)) == 0);
        stream->received += moved(result);
        if (!stream->reader_waits && !is_over)
            usleep(20000);
    }
    return NULL;
}

static void *ask_for_shots(void *unused)
{
    for (int i = 0; i < SHOTS_EACH; i++)
        raise(SIGPROF);
    return unused;
}

int main(void)
{
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (unsigned char)(i % PERIOD);
    for (int i = 0; i < STREAMS; i++) {
        struct stream *stream = &streams[i];
        stream->is_socket = i % 3 > 0;
        stream->reader_waits = i % 3 > 1;
        CHECK((stream->is_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, stream->ends)
                                 : pipe(stream->ends)) == 0);
        CHECK(pthread_create(&stream->writer, NULL, write_stream, stream) == 0);
        CHECK(pthread_create(&stream->reader, NULL, read_stream, stream) == 0);
    }
    pthread_t askers[ASKERS];
    for (int i = 0; i < ASKERS; i++)
        CHECK(pthread_create(&askers[i], NULL, ask_for_shots, NULL) == 0);
    for (int i = 0; i < ASKERS; i++)
        CHECK(pthread_join(askers[i], NULL) == 0);
    is_over = true;
    for (struct stream *stream = streams; stream < streams + STREAMS; stream++) {
        CHECK(pthread_join(stream->writer, NULL) == 0 && pthread_join(stream->reader, NULL) == 0);
        CHECK(stream->sent > 0 && stream->received == stream->sent);
    }
    return 0;
}
