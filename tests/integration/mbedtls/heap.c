/* The memory behind newlib's malloc. */
#include <stddef.h>
#include <stdint.h>

uint64_t heap[4096];

void *_sbrk(ptrdiff_t more) {
    static size_t used;
    if (used + more > sizeof heap) {
        return (void *)-1;
    }
    used += more;
    return (char *)heap + used - more;
}
