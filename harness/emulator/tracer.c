/* Unicorn hooks that record a run. In Python they would be a hundred times slower.
 * tracer.py mirrors the structs. */
#include <stdint.h>

enum { MEMORY_WRITE = 17, CACHED_OPCODES = 1 << 16 };
#define EPSR_IT_BITS 0x0600fc00u

struct step {
    uint32_t pc, sp, skipped;
};

struct access {
    uint32_t step, address, size, is_write;
};

struct recorder {
    int (*read_register)(void *uc, int id, void *value);
    int (*write_register)(void *uc, int id, const void *value);
    int (*read_memory)(void *uc, uint64_t address, void *bytes, uint64_t size);
    int (*stop)(void *uc);
    struct step *steps;
    struct access *accesses;
    int32_t sp_id, epsr_id;
    uint32_t capacity, step_count, access_count;
    uint32_t next_pc, it_left, inside_it;
    uint32_t cached_pc[CACHED_OPCODES];
    uint16_t cached_opcode[CACHED_OPCODES];
};

static uint16_t first_halfword(void *uc, struct recorder *r, uint32_t pc) {
    uint32_t slot = (pc >> 1) % CACHED_OPCODES;
    if (r->cached_pc[slot] != (pc | 1)) {
        r->read_memory(uc, pc, &r->cached_opcode[slot], 2);
        r->cached_pc[slot] = pc | 1;
    }
    return r->cached_opcode[slot];
}

static void record_step(void *uc, struct recorder *r, struct step step) {
    if (r->step_count == r->capacity) {
        r->stop(uc);
        return;
    }
    r->steps[r->step_count++] = step;

    uint16_t opcode = first_halfword(uc, r, step.pc);
    r->next_pc = step.pc + (opcode >= 0xe800 ? 4 : 2);
    r->inside_it = r->it_left != 0;
    r->it_left -= r->inside_it;
    if ((opcode & 0xff00) == 0xbf00 && (opcode & 0xf)) {
        r->it_left = 4 - __builtin_ctz(opcode);
    }
}

void on_instruction(void *uc, uint64_t pc, uint32_t size, struct recorder *r) {
    uint32_t sp;
    (void)size;
    r->read_register(uc, r->sp_id, &sp);
    /* Unicorn does not report instructions whose condition failed, but they take a cycle. */
    while (r->it_left && r->next_pc != pc && r->step_count < r->capacity) {
        record_step(uc, r, (struct step){r->next_pc, sp, 1});
    }
    record_step(uc, r, (struct step){(uint32_t)pc, sp, 0});
}

void on_access(void *uc, int type, uint64_t address, int size, int64_t value, struct recorder *r) {
    (void)value;
    if (r->access_count == r->capacity) {
        r->stop(uc);
        return;
    }
    r->accesses[r->access_count++] =
        (struct access){r->step_count - 1, (uint32_t)address, (uint32_t)size, type == MEMORY_WRITE};

    /* Unicorn 2.1.4 leaves the IT state set after a memory hook inside an IT block. */
    if (r->inside_it) {
        uint32_t epsr;
        r->read_register(uc, r->epsr_id, &epsr);
        epsr &= ~EPSR_IT_BITS;
        r->write_register(uc, r->epsr_id, &epsr);
    }
}
