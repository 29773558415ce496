/* A Unicorn hook that records only what timing depends on. It works out addresses from registers,
 * since Unicorn's hook on memory would take ten times as long. meter.py mirrors the structs. */
#include "steps.h"

enum { SLOTS = 1 << 19, NO_REGISTER = 16 };

/* How an instruction addresses memory. */
struct access {
    uint32_t offset;
    uint8_t base, index, shift; /* a register's number, or NO_REGISTER */
    uint8_t bytes, count;       /* `count` transfers of `bytes` each */
    uint8_t it_length;          /* of an IT instruction's block */
};

struct range {
    uint32_t start, size;
};

struct meter {
    struct run run;
    int (*read_register)(void *uc, int id, void *value);
    int (*stop)(void *uc);
    int32_t (*decode)(uint32_t pc); /* adds the instruction; gives its index, or -1 */
    const struct access *accesses;
    const struct range *flash;                  /* ends with an empty one */
    int32_t register_ids[NO_REGISTER];          /* Unicorn's */
    uint32_t registers[NO_REGISTER + 1], stale; /* a copy, and the mask of those written since */
    uint32_t capacity, load_capacity;
    struct range caller;
    uint32_t entry_pc, entry_sp; /* at the first step outside the caller */
    uint32_t lowest_sp, next_pc, it_left;
    uint32_t slots[SLOTS]; /* a hash table of instructions' indices, plus 1 */
};

static uint32_t read_register(void *uc, struct meter *m, uint8_t number) {
    if (m->stale >> number & 1) {
        m->read_register(uc, m->register_ids[number], &m->registers[number]);
        m->stale &= ~(1u << number);
    }
    return m->registers[number];
}

static bool within(struct range range, uint32_t address) {
    return address - range.start < range.size;
}

static int32_t look_up(struct meter *m, uint32_t pc) {
    uint32_t slot = (pc / 2 + (pc >> 24) * 40503) % SLOTS;
    while (m->slots[slot] && m->run.instructions[m->slots[slot] - 1].pc != pc) {
        slot = (slot + 1) % SLOTS;
    }
    if (!m->slots[slot]) {
        m->slots[slot] = (uint32_t)(m->decode(pc) + 1);
    }
    return (int32_t)m->slots[slot] - 1;
}

static void note_flash_loads(struct meter *m, const struct access *a, uint32_t address) {
    for (const struct range *range = m->flash; range->size; range++) {
        for (uint32_t n = 0; within(*range, address) && n < a->count; n++) {
            if (m->run.load_count < m->load_capacity) {
                m->run.loads[m->run.load_count++] =
                    (struct flash_load){m->run.step_count, address + 4 * n, n};
            }
        }
    }
}

static uint8_t data_cycles(void *uc, struct meter *m, int32_t index) {
    const struct access *a = &m->accesses[index];
    uint8_t kind = m->run.instructions[index].kind;
    uint8_t words = kind == LOAD_MULTIPLE || kind == STORE_MULTIPLE ? a->count : 0;
    if (a->base == SP && a->index == NO_REGISTER && a->offset % 4 == 0) {
        return words;
    }
    uint32_t address =
        read_register(uc, m, a->base) + (read_register(uc, m, a->index) << a->shift) + a->offset;
    note_flash_loads(m, a, address);
    return words + ((address & (a->bytes - 1u)) != 0) + (a->bytes == 4 && address & 1);
}

static inline bool record(void *uc, struct meter *m, uint32_t pc, bool skipped) {
    int32_t index = look_up(m, pc);
    if (index < 0 || m->run.step_count == m->capacity || m->run.load_count == m->load_capacity) {
        m->stop(uc);
        return false;
    }
    const struct instruction *i = &m->run.instructions[index];
    const struct access *a = &m->accesses[index];
    struct step step = {(uint32_t)index, skipped, 0, 0};
    if (a->count && !skipped) {
        step.data_cycles = data_cycles(uc, m, index);
    }
    m->run.steps[m->run.step_count++] = step;
    m->next_pc = pc + i->size;
    m->it_left = m->it_left ? m->it_left - 1 : a->it_length;
    m->stale |= i->writes;
    return true;
}

void on_instruction(void *uc, uint64_t pc, uint32_t size, struct meter *m) {
    (void)size;
    if (m->stale & 1 << SP || !m->entry_pc) {
        uint32_t sp = read_register(uc, m, SP);
        m->lowest_sp = sp < m->lowest_sp ? sp : m->lowest_sp;
        if (!m->entry_pc && !within(m->caller, (uint32_t)pc)) {
            m->entry_pc = (uint32_t)pc | 1;
            m->entry_sp = sp;
        }
    }
    /* Unicorn does not report instructions whose condition failed, but they take a cycle. */
    while (m->it_left && m->next_pc != pc) {
        if (!record(uc, m, m->next_pc, true)) {
            return;
        }
    }
    record(uc, m, (uint32_t)pc, false);
}
