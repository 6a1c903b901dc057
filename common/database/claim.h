// Getting sole use of an output path, without harm to whatever is there.
#ifndef COMMON_DATABASE_CLAIM_H
#define COMMON_DATABASE_CLAIM_H

#include <limits.h>
#include <stdbool.h>

struct claim {
    int fd;              // an empty file with the writer's lock on it, or -1
    char path[PATH_MAX]; // its real path
    const char *refusal; // why there is none
    bool occupied;       // the refusal is about what is there, so another name may do
};

// Sets an earlier recording aside as FILE.old. The caller closes claim->fd, which ends the claim.
void database_claim(struct claim *claim, const char *path);

// Deletes a claimed file, with its log.
void database_abandon(const char *path);

#endif
