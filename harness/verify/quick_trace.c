/* Records a run as harness/emulator/tracer.c does, but works out each address from the registers.
 * quick_trace.py mirrors the structs. */
#include <stdint.h>

enum { SP = 13, NO_REGISTER = 32 };

struct instruction {
    uint32_t offset, base, index, shift; /* the first address is base + (index << shift) + offset */
    uint32_t bytes, count, is_store;     /* `count` transfers of `bytes` each */
    uint32_t size, it_length;            /* size is 0 where there is no instruction */
};

struct recorder {
    int (*read_register)(void *uc, int id, void *value);
    int (*stop)(void *uc);
    const struct instruction *code; /* one for each halfword */
    uint32_t *pc, *sp, *skipped, *access_step, *address, *size, *is_write;
    int32_t register_ids[NO_REGISTER];
    uint32_t code_start, code_size, capacity, step_count, access_count, next_pc, it_left;
};

static uint32_t value_of(void *uc, const struct recorder *r, uint32_t number) {
    uint32_t value = 0;
    if (number != NO_REGISTER) {
        r->read_register(uc, r->register_ids[number], &value);
    }
    return value;
}

/* Returns 0 if the run must stop. */
static int record(void *uc, struct recorder *r, uint32_t pc, uint32_t sp, uint32_t skipped) {
    uint32_t offset = pc - r->code_start;
    const struct instruction *i = offset < r->code_size ? &r->code[offset / 2] : 0;
    if (!i || !i->size || r->step_count == r->capacity ||
        r->capacity - r->access_count < i->count) {
        r->stop(uc);
        return 0;
    }
    if (i->count && !skipped) {
        uint32_t base = i->base == SP ? sp : value_of(uc, r, i->base);
        uint32_t address = base + (value_of(uc, r, i->index) << i->shift) + i->offset;
        for (uint32_t n = 0; n < i->count; n++, r->access_count++) {
            r->access_step[r->access_count] = r->step_count;
            r->address[r->access_count] = address + n * i->bytes;
            r->size[r->access_count] = i->bytes;
            r->is_write[r->access_count] = i->is_store;
        }
    }
    r->pc[r->step_count] = pc;
    r->sp[r->step_count] = sp;
    r->skipped[r->step_count++] = skipped;
    r->next_pc = pc + i->size;
    r->it_left = r->it_left ? r->it_left - 1 : i->it_length;
    return 1;
}

void on_instruction(void *uc, uint64_t pc, uint32_t size, struct recorder *r) {
    uint32_t sp = value_of(uc, r, SP);
    (void)size;
    /* Unicorn does not report instructions whose condition failed. */
    while (r->it_left && r->next_pc != pc) {
        if (!record(uc, r, r->next_pc, sp, 1)) {
            return;
        }
    }
    record(uc, r, (uint32_t)pc, sp, 0);
}
