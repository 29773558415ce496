/* Follows secrets along a recorded run, and checks each access. tracker.py mirrors the structs. */
#include <stddef.h>
#include <stdint.h>

enum { SP = 13, PC = 15, CARRY = 18, LOCATIONS = 32 };
/* Each byte has a taint. Loads and stores keep a register's four apart; arithmetic mixes them. */
enum { SECRET = 1, UNDEFINED = 2, EACH_BYTE = 0x01010101 };
enum action { UNKNOWN, COMPUTE, LOAD, STORE, BRANCH, CALL, DECLASSIFY, SLOW };
enum verdict {
    CLEAN,
    UNKNOWN_CODE,
    TAINTED_BRANCH,
    TAINTED_ADDRESS,
    TAINTED_CONDITION,
    STRAY_ACCESS,
    READ_ONLY,
    BELOW_SP,
    BORROWED_SP,
    UNALIGNED_SP,
    SECRET_REPLACED,
    TAINTED_TIME
};
/* What an interrupt may push below sp; the size of a stack guard, and its alignment to sp. */
enum { INTERRUPT_BYTES = 192, GUARD_BYTES = 32, GUARD_ALIGNMENT = 8 };

struct effect {
    uint32_t action, reads, writes, may_write, shifted_out, steered_by, condition, width, count;
    uint8_t registers[16];
};

struct region {
    uint8_t *taint;
    uint32_t start, size, writable, is_public;
};

struct replay {
    const struct effect *effects; /* one for each halfword of code */
    const struct region *regions; /* the stack comes first */
    const uint32_t *pc, *sp;
    const uint8_t *skipped;
    const uint32_t *address; /* of each step's first access */
    const uint32_t *marks;   /* address and length of each declassification, in order */
    uint32_t code_start, code_size, region_count, step_count;
    uint32_t step, cause, deepest_secret;
    uint32_t lowest_write, leaping_step; /* one more than the first step that leaps a guard, or 0 */
    uint32_t interrupted_sp;             /* below which an interrupt's frame is already marked */
    uint32_t entry_frame;                /* from here up, the stores may come in any order */
    uint32_t taint[LOCATIONS];
};

static uint32_t mixed(uint32_t taint) {
    return ((taint | taint >> 8 | taint >> 16 | taint >> 24) & 0xff) * EACH_BYTE;
}

static uint32_t taint_of(const struct replay *r, uint32_t locations) {
    uint32_t taint = 0;
    for (; locations; locations &= locations - 1) {
        taint |= r->taint[__builtin_ctz(locations)];
    }
    return mixed(taint);
}

static void spread(struct replay *r, uint32_t replaced, uint32_t merged, uint32_t taint) {
    for (uint32_t left = replaced | merged; left; left &= left - 1) {
        int location = __builtin_ctz(left);
        r->taint[location] = taint | (merged >> location & 1 ? r->taint[location] : 0);
    }
}

static const struct region *region_of(const struct replay *r, uint32_t address, uint32_t size) {
    for (const struct region *at = r->regions; at < r->regions + r->region_count; at++) {
        if (size <= at->size && address - at->start <= at->size - size) {
            return at;
        }
    }
    return NULL;
}

/* Notes a store below 32 bytes that nothing has written yet, where a guard could lie. */
static void watch_guard(struct replay *r, uint32_t address, uint32_t width) {
    if (address < r->lowest_write) {
        uint32_t guard = (address + width + GUARD_ALIGNMENT - 1) & ~(GUARD_ALIGNMENT - 1u);
        if (guard + GUARD_BYTES <= r->lowest_write && address < r->entry_frame &&
            !r->leaping_step) {
            r->leaping_step = r->step + 1;
        }
        r->lowest_write = address;
    }
}

/* An interrupt may come after any step, and push every register below sp. */
static void interrupt(struct replay *r, uint32_t sp) {
    if (sp == r->interrupted_sp) {
        return;
    }
    uint32_t held = 0;
    for (int location = 0; location < LOCATIONS; location++) {
        held |= r->taint[location];
    }
    r->interrupted_sp = held & SECRET * EACH_BYTE ? sp : 0;
    if (r->interrupted_sp) {
        uint8_t *frame = r->regions->taint + (sp - INTERRUPT_BYTES - r->regions->start);
        for (int i = 0; i < INTERRUPT_BYTES; i++) {
            frame[i] |= SECRET;
        }
        if (sp - INTERRUPT_BYTES < r->deepest_secret) {
            r->deepest_secret = sp - INTERRUPT_BYTES;
        }
    }
}

static enum verdict transfer(struct replay *r, const struct effect *e, uint32_t lowest_sp) {
    uint32_t address = r->address[r->step];
    const struct region *region = region_of(r, address, e->width * e->count);
    if (!region) {
        return STRAY_ACCESS;
    }
    if (region == r->regions && address < lowest_sp) {
        return BELOW_SP;
    }
    if (e->action == STORE && !region->writable) {
        return READ_ONLY;
    }
    for (uint32_t i = 0; i < e->count; i++, address += e->width) {
        uint8_t *bytes = region->taint + (address - region->start);
        uint32_t *held = &r->taint[e->registers[i]];
        if (e->action == LOAD) {
            /* The top byte's taint goes where its sign may go. */
            *held = 0;
            for (uint32_t n = 0; n < 4; n++) {
                *held |= (uint32_t)bytes[n < e->width ? n : e->width - 1] << 8 * n;
            }
            continue;
        }
        if (region == r->regions) {
            watch_guard(r, address, e->width);
        }
        for (uint32_t n = 0; n < e->width; n++) {
            /* The result derives from secrets too, but it stays. */
            if (region->is_public && bytes[n] & SECRET) {
                return SECRET_REPLACED;
            }
            bytes[n] = (uint8_t)(*held >> 8 * n);
        }
    }
    return CLEAN;
}

static enum verdict declassify(struct replay *r) {
    uint32_t address = *r->marks++, size = *r->marks++;
    const struct region *region = region_of(r, address, size);
    if (!region) {
        return STRAY_ACCESS;
    }
    for (uint32_t i = 0; i < size; i++) {
        region->taint[address - region->start + i] &= ~SECRET;
    }
    return CLEAN;
}

static enum verdict execute(struct replay *r, const struct effect *e, uint32_t sp,
                            uint32_t next_sp) {
    uint32_t condition = taint_of(r, e->condition);
    if (condition) {
        /* Taken or not, arithmetic costs one cycle; either way its result tells the condition. */
        r->cause = condition;
        spread(r, 0, e->writes | e->may_write, condition | taint_of(r, e->reads));
        return e->action == COMPUTE ? CLEAN : TAINTED_CONDITION;
    }
    if (r->skipped[r->step]) {
        return CLEAN;
    }
    if ((r->cause = taint_of(r, e->steered_by))) {
        if (e->action == SLOW) {
            return TAINTED_TIME;
        }
        return e->action == BRANCH || e->action == CALL ? TAINTED_BRANCH : TAINTED_ADDRESS;
    }
    uint32_t shifted_out = taint_of(r, e->shifted_out);
    spread(r, e->writes, e->may_write, taint_of(r, e->reads));
    if (e->shifted_out) {
        r->taint[CARRY] = shifted_out;
    }
    switch (e->action) {
    case LOAD:
    case STORE:
        return transfer(r, e, sp < next_sp ? sp : next_sp);
    case CALL:
        return sp % 8 ? UNALIGNED_SP : CLEAN;
    case DECLASSIFY:
        return declassify(r);
    default:
        return CLEAN;
    }
}

static enum verdict advance(struct replay *r) {
    uint32_t offset = r->pc[r->step] - r->code_start;
    if (offset >= r->code_size || r->effects[offset / 2].action == UNKNOWN) {
        return UNKNOWN_CODE;
    }
    const struct region *stack = r->regions;
    uint32_t sp = r->sp[r->step], next_sp = r->sp[r->step + 1];
    if (next_sp < stack->start + INTERRUPT_BYTES || next_sp > r->sp[0]) {
        return BORROWED_SP;
    }
    enum verdict verdict = execute(r, &r->effects[offset / 2], sp, next_sp);
    if (verdict != CLEAN) {
        return verdict;
    }
    /* An interrupt may overwrite whatever sp has passed over. */
    for (; sp < next_sp; sp++) {
        stack->taint[sp - stack->start] |= UNDEFINED;
    }
    interrupt(r, next_sp);
    r->cause = mixed(r->taint[PC] | r->taint[SP]);
    return r->taint[PC] ? TAINTED_BRANCH : r->taint[SP] ? TAINTED_ADDRESS : CLEAN;
}

/* Stops at the first step that breaks a rule. sp has one entry more than there are steps. */
enum verdict replay(struct replay *r) {
    for (r->step = 0; r->step < r->step_count; r->step++) {
        enum verdict verdict = advance(r);
        if (verdict != CLEAN) {
            return verdict;
        }
    }
    return CLEAN;
}
