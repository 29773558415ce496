/* Plays the script on standard input as a program for ARM Linux, and writes the result as one word.
 * It makes its own system calls, since the toolchain has no big-endian C library. */
#include "player.h"

enum { EXIT = 1, READ = 3, WRITE = 4 };

static uint32_t script[1 << 22];

static int32_t system_call(uint32_t number, uint32_t first, void *bytes, size_t size) {
    register uint32_t r0 __asm__("r0") = first;
    register void *r1 __asm__("r1") = bytes;
    register size_t r2 __asm__("r2") = size;
    register uint32_t r7 __asm__("r7") = number;
    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r7) : "memory");
    return (int32_t)r0;
}

uint8_t *place_buffer(uint8_t *bytes, size_t size) {
    (void)size;
    return bytes;
}

void start(void) {
    size_t filled = 0;
    int32_t count;
    while ((count = system_call(READ, 0, (uint8_t *)script + filled, sizeof script - filled)) > 0) {
        filled += (size_t)count;
    }
    uint32_t wrong_call = play(script);
    system_call(WRITE, 1, &wrong_call, sizeof wrong_call);
    system_call(EXIT, count < 0 || filled == 0, NULL, 0);
}
