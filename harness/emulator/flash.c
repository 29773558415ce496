/* The cycles that each step of a trace waits for flash. docs/internals/cycle-model.md states the
 * rules, and flash.py mirrors the structs. Flash is addressed here by `read`: the address over a
 * read's bytes.
 */
#include "steps.h"

enum { MOST_LINES = 256, HINTS = 1 << 14, WORDS_AHEAD = 3, QUEUE = 8 };
#define NO_READ UINT32_MAX

typedef int64_t cycle;

struct system {
    uint32_t wait_states, read_shift, line_shift, code_lines, data_lines, direct_mapped, prefetches;
};

struct cache {
    uint32_t lines, reads_shift, direct_mapped;
    uint32_t tag[MOST_LINES], filled[MOST_LINES]; /* a bit for each read of the line */
    /* The slots in order of use, as a ring that is closed by the entry `lines`. */
    uint32_t older[MOST_LINES + 1], newer[MOST_LINES + 1];
    uint8_t hint[HINTS]; /* where a line was put, which saves a search until two share a hint */
    bool hints_collided;
};

struct flash {
    struct system system;
    struct cache code, data;
    cycle free_at;    /* the end of the latest read that cannot be cancelled */
    uint32_t current; /* the read that the core is taking words from */
    uint32_t prefetch;
    cycle prefetch_end;
};

static cycle later(cycle a, cycle b) {
    return a > b ? a : b;
}

static void set_up(struct cache *c, uint32_t lines, uint32_t reads_shift, bool direct_mapped) {
    c->lines = lines;
    c->reads_shift = reads_shift;
    c->direct_mapped = direct_mapped;
    for (uint32_t slot = 0; slot <= lines; slot++) {
        c->newer[slot] = (slot + 1) % (lines + 1);
        c->older[c->newer[slot]] = slot;
    }
}

static void mark_used(struct cache *c, uint32_t slot) {
    if (!c->direct_mapped) {
        c->newer[c->older[slot]] = c->newer[slot];
        c->older[c->newer[slot]] = c->older[slot];
        c->older[slot] = c->older[c->lines];
        c->newer[slot] = c->lines;
        c->newer[c->older[slot]] = c->older[c->lines] = slot;
    }
}

static int find_line(const struct cache *c, uint32_t line) {
    uint32_t likely = c->direct_mapped ? line & (c->lines - 1) : c->hint[line % HINTS];
    if (c->filled[likely] && c->tag[likely] == line) {
        return (int)likely;
    }
    for (uint32_t slot = 0; c->hints_collided && slot < c->lines; slot++) {
        if (c->tag[slot] == line && c->filled[slot]) {
            return (int)slot;
        }
    }
    return -1;
}

static uint32_t bit_in_line(const struct cache *c, uint32_t read) {
    return 1u << (read & ((1u << c->reads_shift) - 1));
}

static int find_read(const struct cache *c, uint32_t read) {
    int slot = find_line(c, read >> c->reads_shift);
    return slot >= 0 && c->filled[slot] & bit_in_line(c, read) ? slot : -1;
}

static bool hit(struct cache *c, uint32_t read) {
    int slot = find_read(c, read);
    if (slot >= 0) {
        mark_used(c, (uint32_t)slot);
    }
    return slot >= 0;
}

static uint32_t replace_line(struct cache *c, uint32_t line) {
    uint32_t slot = c->direct_mapped ? line & (c->lines - 1) : c->newer[c->lines];
    c->tag[slot] = line;
    c->filled[slot] = 0;
    if (!c->direct_mapped) {
        uint8_t *hint = &c->hint[line % HINTS];
        c->hints_collided |= c->filled[*hint] && c->tag[*hint] % HINTS == line % HINTS;
        *hint = (uint8_t)slot;
    }
    return slot;
}

static void fill(struct cache *c, uint32_t read) {
    int found = find_line(c, read >> c->reads_shift);
    uint32_t slot = found >= 0 ? (uint32_t)found : replace_line(c, read >> c->reads_shift);
    c->filled[slot] |= bit_in_line(c, read);
    mark_used(c, slot);
}

static cycle end_of_read(const struct flash *f, cycle asked) {
    return later(asked, f->free_at) + f->system.wait_states + 1;
}

static void start_prefetch(struct flash *f, uint32_t read, cycle now) {
    if (f->system.prefetches && read != f->prefetch && find_read(&f->code, read) < 0) {
        f->prefetch = read;
        f->prefetch_end = end_of_read(f, now);
    }
}

/* When a word of code arrives. With no wait, that is one cycle after it is asked for. */
static inline cycle fetch(struct flash *f, uint32_t word, cycle asked) {
    uint32_t read = word >> (f->system.read_shift - 2);
    cycle arrives = asked + 1;
    if (read == f->current) {
        return arrives;
    }
    f->current = read;
    if (hit(&f->code, read)) {
        if (f->free_at > asked || (f->prefetch != NO_READ && f->prefetch_end > asked)) {
            return arrives;
        }
    } else if (read != f->prefetch) {
        f->prefetch = NO_READ;
        arrives = f->free_at = end_of_read(f, asked);
        fill(&f->code, read);
    } else if (f->prefetch_end > arrives) {
        arrives = f->prefetch_end;
        fill(&f->code, read);
    }
    start_prefetch(f, read + 1, arrives);
    return arrives;
}

static cycle wait_for_load(struct flash *f, uint32_t address, cycle asked) {
    uint32_t read = address >> f->system.read_shift;
    if (hit(&f->data, read)) {
        return 0;
    }
    if (f->prefetch != NO_READ) {
        f->free_at = later(f->free_at, f->prefetch_end);
    }
    f->free_at = end_of_read(f, asked);
    fill(&f->data, read);
    return f->free_at - (asked + 1);
}

static uint32_t last_word(const struct instruction *i) {
    return (i->pc + i->size - 1) / 4;
}

/* Adds each step's wait to its instruction's figure, and to its own unless `by_step` is null. */
void count_waits(const struct system *system, const struct run *run, int64_t *by_instruction,
                 int64_t *by_step) {
    struct flash f = {.system = *system, .current = NO_READ, .prefetch = NO_READ};
    uint32_t reads_shift = system->line_shift - system->read_shift;
    set_up(&f.code, system->code_lines, reads_shift, system->direct_mapped);
    if (system->data_lines) {
        set_up(&f.data, system->data_lines, reads_shift, false);
    } else { /* the latest read still serves the loads that follow it */
        set_up(&f.data, 1, 0, false);
    }

    cycle now = 2, fetched = 0, arrival[QUEUE];
    const struct flash_load *load = run->loads, *end_of_loads = load + run->load_count;
    for (uint32_t step = 0; step < run->step_count;) {
        uint32_t branch = step;
        while (!branches(run, branch)) {
            branch++;
        }
        const struct instruction *target = instruction_of(run, step);
        uint32_t word = target->pc / 4, past_branch = last_word(instruction_of(run, branch)) + 1;
        /* A branch's own cycles already pay for fetching its target with no wait. */
        fetched = later(fetched, now - 1 - (last_word(target) - word));
        for (; step <= branch; step++) {
            const struct instruction *i = instruction_of(run, step);
            for (; word <= last_word(i); word++) {
                fetched = i->in_flash ? fetch(&f, word, fetched) : fetched + 1;
                arrival[word % QUEUE] = fetched;
            }
            cycle start = i->in_flash ? later(now, arrival[last_word(i) % QUEUE]) : now;
            cycle waited = start - now;
            for (; load < end_of_loads && load->step == step; load++) {
                waited += wait_for_load(&f, load->address, now + waited + load->delay);
            }
            for (; word <= i->pc / 4 + WORDS_AHEAD && word <= past_branch; word++) {
                cycle asked = later(fetched, start);
                fetched = i->in_flash ? fetch(&f, word, asked) : asked + 1;
                arrival[word % QUEUE] = fetched;
            }
            by_instruction[run->steps[step].instruction] += waited;
            if (by_step) {
                by_step[step] += waited;
            }
            now += waited + run->steps[step].cycles;
        }
    }
}
