/* The Cortex-M4's timing rules with no wait states, as in docs/internals/cycle-model.md. */
#include "steps.h"

/* A run holds no operands, so a division costs its worst case. The library has none. */
enum { DIVIDE_CYCLES = 12 };

/* A wide instruction at 2 mod 4 straddles two fetches. */
static bool straddles(const struct run *run, uint32_t step) {
    if (step >= run->step_count) {
        return false;
    }
    const struct instruction *i = instruction_of(run, step);
    return i->size == 4 && i->pc & 2;
}

static int execution_cycles(const struct instruction *i, const struct instruction *previous) {
    int address_is_late = (i->addresses_with & previous->writes) != 0;
    int any_load = (previous->kind == STORE) + (i->addresses_with == 1 << PC);
    switch (i->kind) {
    case LOAD:
        return 1 + (previous->kind != LOAD) + any_load + address_is_late;
    case LOAD_MULTIPLE:
        return 1 + any_load + address_is_late;
    case STORE:
        return (i->register_offset ? 2 : previous->kind != LOAD) + address_is_late;
    case STORE_MULTIPLE:
        return 1 + address_is_late;
    case IT:
        return previous->kind != ALU || previous->size != 2;
    case DIVIDE:
        return DIVIDE_CYCLES;
    default:
        return 1;
    }
}

/* Gives each step its cycles, and adds them to its instruction's. */
void count_cycles(const struct run *run, int64_t *by_instruction) {
    struct instruction previous = {.kind = ALU};
    for (uint32_t n = 0; n < run->step_count; n++) {
        struct step *step = &run->steps[n];
        struct instruction i = *instruction_of(run, n);
        if (step->skipped) {
            i.kind = ALU;
            i.writes = 0;
        }
        int cycles = execution_cycles(&i, &previous) + step->data_cycles;
        if (branches(run, n)) {
            cycles += 1 + (i.kind != DIRECT_BRANCH) + straddles(run, n + 1);
        } else if (cycles > 1) {
            cycles += straddles(run, n + 1) && straddles(run, n + 2) && straddles(run, n + 3);
        }
        step->cycles = (uint16_t)cycles;
        by_instruction[step->instruction] += cycles;
        previous = i;
    }
}
