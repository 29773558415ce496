/* The cycles that each step of a trace waits for flash. docs/benchmarks.md states the rules, and
 * flash.py mirrors the structs. Flash is addressed here by `read`: the address over a read's bytes.
 */
#include <stdbool.h>
#include <stdint.h>

enum { MOST_LINES = 256, HINTS = 4096, WORDS_AHEAD = 3, QUEUE = 8 };
#define NO_READ UINT32_MAX

typedef int64_t cycle;

struct system {
    uint32_t wait_states, read_shift, line_shift, code_lines, data_lines, direct_mapped, prefetches;
};

struct trace {
    const uint32_t *pc;
    const uint8_t *size, *cycles, *in_flash;
    const uint32_t *load_step, *load_address; /* only the loads from flash */
    const uint8_t *load_delay;                /* how many accesses of its step come first */
    uint32_t steps, loads;
};

struct cache {
    uint32_t lines, reads_shift, direct_mapped;
    uint32_t tag[MOST_LINES], filled[MOST_LINES]; /* a bit for each read of the line */
    uint64_t last_use[MOST_LINES], uses;
    uint8_t hint[HINTS]; /* where a line was put last, which mostly saves the search */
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

static int find_line(const struct cache *c, uint32_t line) {
    uint32_t likely = c->direct_mapped ? line % c->lines : c->hint[line % HINTS];
    if (c->filled[likely] && c->tag[likely] == line) {
        return (int)likely;
    }
    for (uint32_t slot = 0; !c->direct_mapped && slot < c->lines; slot++) {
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
        c->last_use[slot] = ++c->uses;
    }
    return slot >= 0;
}

static int victim(const struct cache *c, uint32_t line) {
    if (c->direct_mapped) {
        return (int)(line % c->lines);
    }
    uint32_t oldest = 0;
    for (uint32_t slot = 1; slot < c->lines; slot++) {
        oldest = c->last_use[slot] < c->last_use[oldest] ? slot : oldest;
    }
    return (int)oldest;
}

static void fill(struct cache *c, uint32_t read) {
    uint32_t line = read >> c->reads_shift;
    int slot = find_line(c, line);
    if (slot < 0) {
        slot = victim(c, line);
        c->tag[slot] = line;
        c->filled[slot] = 0;
        c->hint[line % HINTS] = (uint8_t)slot;
    }
    c->filled[slot] |= bit_in_line(c, read);
    c->last_use[slot] = ++c->uses;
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
static cycle fetch(struct flash *f, uint32_t word, cycle asked) {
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

static uint32_t last_word(const struct trace *t, uint32_t step) {
    return (t->pc[step] + t->size[step] - 1) / 4;
}

/* The last step of the straight run of code that `step` starts. */
static uint32_t end_of_run(const struct trace *t, uint32_t step) {
    while (step + 1 < t->steps && t->pc[step + 1] == t->pc[step] + t->size[step]) {
        step++;
    }
    return step;
}

void count_waits(const struct system *system, const struct trace *t, int32_t *waits) {
    struct flash f = {.system = *system, .current = NO_READ, .prefetch = NO_READ};
    uint32_t reads_shift = system->line_shift - system->read_shift;
    f.code.lines = system->code_lines;
    f.code.reads_shift = reads_shift;
    f.code.direct_mapped = system->direct_mapped;
    /* With no data cache, the latest read still serves the loads that follow it. */
    f.data.lines = system->data_lines ? system->data_lines : 1;
    f.data.reads_shift = system->data_lines ? reads_shift : 0;

    cycle now = 2, fetched = 0, arrival[QUEUE];
    uint32_t load = 0;
    for (uint32_t step = 0; step < t->steps;) {
        uint32_t last_step = end_of_run(t, step), word = t->pc[step] / 4;
        uint32_t past_branch = last_word(t, last_step) + 1;
        /* A branch's own cycles already pay for fetching its target with no wait. */
        fetched = later(fetched, now - 1 - (last_word(t, step) - word));
        for (; step <= last_step; step++) {
            bool in_flash = t->in_flash[step];
            for (; word <= last_word(t, step); word++) {
                fetched = arrival[word % QUEUE] = in_flash ? fetch(&f, word, fetched) : fetched + 1;
            }
            cycle start = in_flash ? later(now, arrival[last_word(t, step) % QUEUE]) : now;
            cycle waited = start - now;
            for (; load < t->loads && t->load_step[load] == step; load++) {
                cycle asked = now + waited + t->load_delay[load];
                waited += wait_for_load(&f, t->load_address[load], asked);
            }
            for (; word <= t->pc[step] / 4 + WORDS_AHEAD && word <= past_branch; word++) {
                cycle asked = later(fetched, start);
                fetched = arrival[word % QUEUE] = in_flash ? fetch(&f, word, asked) : asked + 1;
            }
            waits[step] = (int32_t)waited;
            now += waited + t->cycles[step];
        }
    }
}
