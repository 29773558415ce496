/* What the generated sets.c needs. */
#ifndef RUNNERS_H
#define RUNNERS_H

#include "thumbkem.h"
#include "workload.h"

enum { CANARY_BYTES = 8 };

/* The arena that `count` buffers of `bytes` in all take, with their canaries and alignment. */
#define WORKLOAD_ROOM(count, bytes) ((bytes) + ((count) + 1) * (CANARY_BYTES + 8))

extern uint8_t *const workload_arena;

/* Stands in for a generator, and is counted with the operation. Every draw is whole words. */
int replay(void *coins, uint8_t *out, size_t len);

#endif
