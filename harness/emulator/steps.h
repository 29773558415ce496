/* What the cycle model needs to know of a run. steps.py mirrors these types. */
#ifndef STEPS_H
#define STEPS_H

#include <stdbool.h>
#include <stdint.h>

/* As Kind in decode.py. */
enum {
    ALU,
    LOAD,
    STORE,
    LOAD_MULTIPLE,
    STORE_MULTIPLE,
    DIRECT_BRANCH,
    INDIRECT_BRANCH,
    IT,
    DIVIDE
};
enum { SP = 13, PC = 15 };

struct instruction {
    uint32_t pc;
    uint16_t writes, addresses_with; /* bit masks of registers */
    uint8_t size, kind, register_offset, in_flash;
};

struct step {
    uint32_t instruction; /* its index */
    uint8_t skipped;
    uint8_t data_cycles; /* for the words of a multiple transfer, and for unaligned data */
    uint16_t cycles;     /* with no wait states; cycles.c fills it in */
};

struct flash_load {
    uint32_t step, address;
    uint32_t delay; /* how many words of its step come first */
};

struct run {
    const struct instruction *instructions;
    struct step *steps;
    struct flash_load *loads;
    uint32_t step_count, load_count;
};

static inline const struct instruction *instruction_of(const struct run *run, uint32_t step) {
    return &run->instructions[run->steps[step].instruction];
}

/* Whether the next step is not the next instruction. After the last, the call has returned. */
static inline bool branches(const struct run *run, uint32_t step) {
    const struct instruction *i = instruction_of(run, step);
    return step + 1 == run->step_count || instruction_of(run, step + 1)->pc != i->pc + i->size;
}

#endif
