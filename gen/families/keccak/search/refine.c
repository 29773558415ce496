/* refine SEED MOVES: anneals single instructions, spills included, against the pipeline's rules.
 * Too many live registers are allowed at a price, so that one spill can turn into another.
 * It knows nothing of Keccak: refine.py writes the problem to stdin and reads the steps back. */
#include "anneal.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PERIOD = 1024, MAX_STEPS = 512, MAX_VALUES = 320, MAX_READERS = 20, MAX_SEGMENT = 24 };
enum { COMPUTE, LOAD, STORE };
enum {
    RESIDENT = 1, /* in memory from the start */
    OUTPUT = 2,   /* must end up in memory */
    OPENS = 4,    /* made only after every CLOSES value of the previous lap */
    CLOSES = 8,
    INDIRECT = 16 /* loaded through its operand, which keeps its register a moment longer */
};

typedef struct {
    int16_t value;
    int8_t action;
    int8_t lap; /* 1: works on a value of the previous round */
} step;

typedef struct {
    int length;
    step steps[MAX_STEPS];
} schedule;

/* A periodic problem wraps around. Otherwise `head` and `tail` steps that stand for the registers
 * on entry and on exit stay where they are. */
static int registers, periodic, head, tail;
static struct {
    int operands[2]; /* -1: none */
    int lags[2];     /* 1: that one belongs to the previous lap */
    int flags;
} values[MAX_VALUES];

typedef struct {
    step step;
    int8_t kind; /* as the pipeline sees it: making an INDIRECT value is a LOAD */
    int8_t sources, readers;
    int16_t source[2], reader[MAX_READERS]; /* through registers */
    int16_t store;                          /* a load's */
    int time; /* position + lap * PERIOD: its place in the life of its own round */
} node;

typedef struct {
    int length, cycles, excess;
    int16_t order[MAX_STEPS];
    int8_t live[MAX_STEPS]; /* registers in use after each position */
    node nodes[MAX_STEPS];
} graph;

/* A spill can go in many places and come out of one, so the search would drift towards more. */
static const float SPILL_BIAS = 3;

static bool has(step s, int flag) {
    return values[s.value].flags & flag;
}
static bool makes(step s, int flag) {
    return s.action == COMPUTE && has(s, flag);
}

static int over(const node *n, int live) {
    live += n->kind != n->step.action;
    return live > registers ? live - registers : 0;
}

static int lap_of(int time) {
    return (time + 4 * PERIOD) / PERIOD - 4;
}

/* A run of loads costs one more unless a store ends it; so does a load after a store, or one
 * whose address has only just arrived. */
static int stall(const node *first, const node *second) {
    if (first->kind == LOAD)
        return second->kind == COMPUTE ||
               (makes(second->step, INDIRECT) &&
                values[second->step.value].operands[0] == first->step.value);
    return first->kind == STORE && second->kind == LOAD;
}

static void place(node *n, int position) {
    n->time = position + n->step.lap * PERIOD;
}

/* A step's place in the life of its operand's round. */
static int read_time(const node *n, int operand) {
    int value = n->step.value, k = values[value].operands[1] == operand;
    return n->time + (n->step.action == COMPUTE ? values[value].lags[k] * PERIOD : 0);
}

static int last_read(const graph *g, const node *n) {
    int last = n->time;
    for (int i = 0; i < n->readers; i++) {
        int time = read_time(&g->nodes[n->reader[i]], n->step.value);
        last = time > last ? time : last;
    }
    return last;
}

static int live_change(const graph *g, const node *n) {
    int change = n->readers > 0;
    for (int i = 0; i < n->sources; i++) {
        const node *source = &g->nodes[n->source[i]];
        change -= last_read(g, source) == read_time(n, source->step.value);
    }
    return change;
}

static void connect(graph *g, int source, int reader) {
    g->nodes[source].reader[g->nodes[source].readers++] = (int16_t)reader;
    g->nodes[reader].source[g->nodes[reader].sources++] = (int16_t)source;
}

/* Gives every operand the latest copy of its value. False if there is none. */
static bool build(graph *g, const schedule *s) {
    int16_t made[MAX_VALUES], stored[MAX_VALUES], first_copy[MAX_VALUES], next_copy[MAX_STEPS];
    memset(first_copy, -1, sizeof first_copy);
    memset(stored, -1, sizeof stored);
    g->length = s->length;
    for (int16_t i = 0; i < s->length; i++) {
        node *n = &g->nodes[g->order[i] = i];
        int value = s->steps[i].value;
        n->step = s->steps[i];
        n->kind = (int8_t)(makes(n->step, INDIRECT) ? LOAD : n->step.action);
        n->sources = n->readers = 0;
        n->store = -1;
        place(n, i);
        if (n->step.action == STORE) {
            stored[value] = i;
            continue;
        }
        if (n->step.action == COMPUTE)
            made[value] = i;
        next_copy[i] = first_copy[value];
        first_copy[value] = i;
    }
    for (int i = 0; i < s->length; i++) {
        node *n = &g->nodes[i];
        int value = n->step.value;
        if (n->step.action == STORE) {
            if (g->nodes[made[value]].time > n->time)
                return false;
            connect(g, made[value], i);
        } else if (n->step.action == LOAD) {
            n->store = stored[value];
            if (n->store < 0 ? !has(n->step, RESIDENT) : g->nodes[n->store].time > n->time)
                return false;
        } else {
            const int *source = values[value].operands;
            for (int k = 0; k < 2 && source[k] >= 0; k++) {
                int latest = -1;
                for (int c = first_copy[source[k]]; c >= 0; c = next_copy[c])
                    if (g->nodes[c].time < read_time(n, source[k]) &&
                        (latest < 0 || g->nodes[c].time > g->nodes[latest].time))
                        latest = c;
                if (latest < 0)
                    return false;
                connect(g, latest, i);
            }
        }
    }
    int live = 0;
    int8_t change[MAX_STEPS] = {0};
    for (int i = 0; i < s->length; i++) {
        int last = last_read(g, &g->nodes[i]), lap = lap_of(last);
        live += lap - g->nodes[i].step.lap;
        change[i]++;
        change[last - lap * PERIOD]--;
    }
    g->cycles = s->length - head - tail;
    g->excess = 0;
    for (int i = 0; i < s->length; i++) {
        g->live[i] = (int8_t)(live += change[i]);
        g->excess += over(&g->nodes[i], live);
        g->cycles += stall(&g->nodes[i ? i - 1 : s->length - 1], &g->nodes[i]);
    }
    return true;
}

/* Writes the schedule out from position `start`, which moves the seam of the period. */
static void flatten(schedule *s, const graph *g, int start) {
    s->length = g->length;
    for (int i = start; i < g->length; i++)
        s->steps[i - start] = g->nodes[g->order[i]].step;
    for (int i = 0; i < start; i++) {
        s->steps[g->length - start + i] = g->nodes[g->order[i]].step;
        s->steps[g->length - start + i].lap--;
    }
    int offset = 0;
    for (int i = 0; i < s->length; i++)
        if (makes(s->steps[i], INDIRECT))
            offset = s->steps[i].lap;
    for (int i = 0; i < s->length; i++)
        s->steps[i].lap = (int8_t)(s->steps[i].lap - offset);
}

static int stalls_between(const graph *g, const int16_t *order, int first, int last) {
    int sum = 0;
    for (int i = first; i < last; i++)
        sum += stall(&g->nodes[order[i]], &g->nodes[order[i + 1]]);
    return sum;
}

/* Operands come first, and no round starts before the last has made its whole state. */
static bool in_order(const graph *g, int from, int count) {
    int last_close = -4 * PERIOD, first_open = 4 * PERIOD;
    for (int i = from; i < from + count; i++) {
        const node *n = &g->nodes[g->order[i]];
        for (int k = 0; k < n->sources; k++)
            if (g->nodes[n->source[k]].time > read_time(n, g->nodes[n->source[k]].step.value))
                return false;
        if (n->store >= 0 && g->nodes[n->store].time > n->time)
            return false;
        if (makes(n->step, CLOSES) && n->time > last_close)
            last_close = n->time;
        if (n->step.action != STORE && has(n->step, OPENS) && n->time + PERIOD < first_open)
            first_open = n->time + PERIOD;
    }
    return last_close < first_open;
}

static void rewrite(graph *g, int from, const int16_t *segment, int count) {
    for (int i = 0; i < count; i++)
        place(&g->nodes[g->order[from + i] = segment[i]], from + i);
}

/* Exchanges two neighbouring runs of instructions. Nothing outside them changes. */
static void try_exchange(graph *g, float price, float tolerance) {
    int left = 1 + random_below(1 + random_below(4));
    int right = 1 + random_below(1 + random_below(random_below(4) ? 6 : MAX_SEGMENT - 4));
    int count = left + right, first = head ? head : 1;
    int from = first + random_below(g->length - count - first - (tail ? tail - 1 : 0));
    if (random_below(2))
        left = right;
    int16_t before[MAX_SEGMENT], after[MAX_SEGMENT + 2];
    int8_t live[MAX_SEGMENT];
    for (int i = 0; i < count; i++) {
        before[i] = g->order[from + i];
        after[1 + (i < left ? i + count - left : i - left)] = before[i];
    }
    after[0] = g->order[from - 1];
    after[count + 1] = g->order[from + count];
    int cycles = -stalls_between(g, g->order, from - 1, from + count);
    cycles += stalls_between(g, after, 0, count + 1);
    int excess = 0;
    for (int i = 0; i < count; i++)
        excess -= over(&g->nodes[before[i]], g->live[from + i]);
    if ((float)cycles + price * (float)excess > tolerance)
        return;
    rewrite(g, from, after + 1, count);
    if (in_order(g, from, count)) {
        int now = g->live[from - 1];
        for (int i = 0; i < count; i++) {
            live[i] = (int8_t)(now += live_change(g, &g->nodes[after[1 + i]]));
            excess += over(&g->nodes[after[1 + i]], now);
        }
        if ((float)cycles + price * (float)excess <= tolerance) {
            memcpy(g->live + from, live, (size_t)count);
            g->cycles += cycles;
            g->excess += excess;
            return;
        }
    }
    rewrite(g, from, before, count);
}

static void erase(schedule *s, int position) {
    memmove(s->steps + position, s->steps + position + 1,
            (size_t)(--s->length - position) * sizeof(step));
}

static void insert(schedule *s, int action, int value, int time) {
    int lap = lap_of(time), position = time - lap * PERIOD;
    if (position > s->length - tail)
        position = s->length - tail;
    if (position < head)
        position = head;
    memmove(s->steps + position + 1, s->steps + position,
            (size_t)(s->length++ - position) * sizeof(step));
    s->steps[position] = (step){(int16_t)value, (int8_t)action, (int8_t)lap};
}

static int find(const schedule *s, int action, int value) {
    for (int i = 0; i < s->length; i++)
        if (s->steps[i].value == value && s->steps[i].action == action)
            return i;
    return -1;
}

/* How many positions in [from, to) have at least `level` live registers. */
static int crowded(const graph *g, int from, int to, int level) {
    int count = 0;
    for (int lap = lap_of(from); lap <= lap_of(to); lap++) {
        int first = from > lap * PERIOD ? from - lap * PERIOD : 0;
        int last = to - lap * PERIOD < g->length ? to - lap * PERIOD : g->length;
        for (int i = first; i < last; i++)
            count += g->live[i] >= level;
    }
    return count;
}

/* Keeps a value in its register instead of loading it again. */
static bool drop_load(schedule *s, const graph *g, float price, float tolerance) {
    int position = random_below(g->length);
    const node *load = &g->nodes[g->order[position]];
    if (load->step.action != LOAD)
        return false;
    int value = load->step.value, loads = 0, held_until = load->time - PERIOD;
    if (load->store >= 0 && g->nodes[load->store].time > held_until)
        held_until = g->nodes[load->store].time;
    for (int i = 0; i < g->length; i++) {
        const node *copy = &g->nodes[i];
        if (copy->step.value != value || copy->step.action == STORE)
            continue;
        loads += copy->step.action == LOAD;
        if (copy->time < load->time && last_read(g, copy) > held_until)
            held_until = last_read(g, copy);
    }
    bool drop_store = loads == 1 && !has(load->step, RESIDENT | OUTPUT);
    float saving = (1 + drop_store) * (1 + SPILL_BIAS) + 1;
    if (held_until == load->time - PERIOD ||
        price * (float)crowded(g, held_until, load->time, registers) - saving > tolerance)
        return false;
    flatten(s, g, 0);
    erase(s, position);
    if (drop_store)
        erase(s, find(s, STORE, value));
    return true;
}

/* Frees an operand's register until shortly before it is read. */
static bool add_load(schedule *s, const graph *g, float price, float tolerance) {
    const node *reader = &g->nodes[random_below(g->length)];
    if (reader->kind != COMPUTE || !reader->sources || g->length + 2 > MAX_STEPS)
        return false;
    const node *copy = &g->nodes[reader->source[random_below(reader->sources)]];
    int value = copy->step.value, free_from = copy->time, due = read_time(reader, value);
    for (int i = 0; i < copy->readers; i++) {
        int time = read_time(&g->nodes[copy->reader[i]], value);
        if (time < due && time > free_from)
            free_from = time;
    }
    int time = due - random_below(5);
    if (time - free_from < 4 ||
        1 + SPILL_BIAS - price * (float)crowded(g, free_from, time, registers + 1) > tolerance)
        return false;
    flatten(s, g, 0);
    insert(s, LOAD, value, time);
    if (!has(copy->step, RESIDENT) && find(s, STORE, value) < 0) {
        int made = find(s, COMPUTE, value);
        insert(s, STORE, value, made + s->steps[made].lap * PERIOD + 1 + random_below(4));
    }
    return true;
}

/* Leaves the best schedule that fits the registers in `best`, and returns its cycles, or 0. */
static int anneal(schedule *best, long moves) {
    static graph graphs[2];
    graph *g = &graphs[0], *trial = &graphs[1];
    schedule edited;
    if (!build(g, best))
        return 0;
    int least = g->excess ? 0 : g->cycles;
    for (long move = 0; move < moves; move++) {
        float progress = (float)move / (float)moves;
        float tolerance = random_tolerance(0.22f - 0.15f * progress);
        float price = 0.4f + 0.9f * progress * progress;
        if (progress > 0.9f) /* in the end it must fit */
            price += 100 * (progress - 0.9f);
        int kind = random_below(1024);
        if (kind == 0) {
            flatten(&edited, g, periodic ? random_below(g->length) : 0);
            build(g, &edited);
        } else if (kind > 200) {
            try_exchange(g, price, tolerance);
        } else if ((kind < 80 ? drop_load : add_load)(&edited, g, price, tolerance) &&
                   build(trial, &edited)) {
            float worsening = (float)(trial->cycles - g->cycles) +
                              SPILL_BIAS * (float)(trial->length - g->length) +
                              price * (float)(trial->excess - g->excess);
            if (worsening <= tolerance) {
                graph *previous = g;
                g = trial;
                trial = previous;
            }
        }
        if (g->excess == 0 && (!least || g->cycles < least)) {
            least = g->cycles;
            flatten(best, g, 0);
        }
    }
    return least;
}

static int read_number(int limit) {
    int number;
    if (scanf("%d", &number) != 1 || number < -1 || number >= limit) {
        fputs("refine: the problem is malformed or too large\n", stderr);
        exit(2);
    }
    return number;
}

int main(int argc, char **argv) {
    static schedule s;
    if (argc != 3) {
        fputs("usage: refine SEED MOVES < problem\n", stderr);
        return 2;
    }
    random_seed(strtoull(argv[1], NULL, 10));
    registers = read_number(16);
    periodic = read_number(2);
    head = read_number(16);
    tail = read_number(16);
    for (int i = 0, count = read_number(MAX_VALUES); i < count; i++) {
        values[i].operands[0] = read_number(count);
        values[i].operands[1] = read_number(count);
        values[i].lags[0] = read_number(2);
        values[i].lags[1] = read_number(2);
        values[i].flags = read_number(2 * INDIRECT);
    }
    s.length = read_number(MAX_STEPS);
    for (int i = 0; i < s.length; i++) {
        s.steps[i].action = (int8_t)read_number(STORE + 1);
        s.steps[i].value = (int16_t)read_number(MAX_VALUES);
        s.steps[i].lap = (int8_t)read_number(2);
    }
    printf("%d\n", anneal(&s, atol(argv[2])));
    for (int i = head; i < s.length - tail; i++)
        printf("%d %d %d\n", s.steps[i].action, s.steps[i].value, s.steps[i].lap);
    return 0;
}
