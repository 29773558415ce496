/* plan SEED MOVES: anneals the outline of a steady round, and prints it as a schedule without
 * stores. The cost is the loads and stores left when the value of furthest next use is the one
 * spilled. */
#include "anneal.h"
#include "round.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_PLANES = 10, OPERATIONS = CURSOR, NEVER = 1 << 12, WARM_UP = 70, REGISTERS = 14 };

typedef struct {
    uint8_t half_planes[HALF_PLANES]; /* 2 y + half */
    uint8_t lanes[HALF_PLANES][5];    /* the order of each one's outputs */
    uint8_t operand_order[WORDS];     /* which of an output's three inputs is made first */
    uint8_t delay[WORDS];             /* 0: summed at once; else its rank among the late ones */
    uint8_t effect_due[COLUMNS];      /* made before THETA number due / 4, or when needed */
} outline;

/* An outline spelled out. Values of the previous round are numbered from VALUES + 1. */
enum { OLD = VALUES + 1 };
typedef struct {
    const outline *outline;
    uint8_t summands[COLUMNS][5], early[COLUMNS], summed[COLUMNS];
    bool made[2 * OLD];
    int length, thetas;
    struct {
        int16_t value, source[2];
    } operations[OPERATIONS];
} listing;

static uint8_t fixed_operands[VALUES][2];

static void make(listing *l, int value);

static void make_due_effects(listing *l) {
    for (int due = 4 * l->thetas; due < 4 * l->thetas + 4; due++)
        for (int column = 0; column < COLUMNS; column++)
            if (l->outline->effect_due[column] == due)
                make(l, OLD + EFFECT + column);
    l->thetas++;
}

static void make(listing *l, int value) {
    if (l->made[value])
        return;
    int own = value >= OLD ? value - OLD : value;
    int age = value >= OLD || own < AND_NOT ? OLD : 0;
    uint8_t source[2] = {fixed_operands[own][0], fixed_operands[own][1]};
    if (own >= PARITY && own < EFFECT)
        operands(l->summands, own, source);
    if (own < AND_NOT && l->thetas < 16)
        make_due_effects(l);
    make(l, source[0] + age);
    make(l, source[1] + age);
    l->made[value] = true;
    l->operations[l->length].value = (int16_t)value;
    l->operations[l->length].source[0] = (int16_t)(source[0] + age);
    l->operations[l->length++].source[1] = (int16_t)(source[1] + age);
}

static int output_word(const outline *o, int index) {
    int half_plane = o->half_planes[index / 5];
    return COLUMNS * (half_plane / 2) + 2 * o->lanes[half_plane][index % 5] + half_plane % 2;
}

static void order_summands(listing *l) {
    const outline *o = l->outline;
    for (int index = 0; index < WORDS; index++) {
        int w = output_word(o, index);
        if (!o->delay[w])
            l->summands[w % COLUMNS][l->early[w % COLUMNS]++] = (uint8_t)(w / COLUMNS);
    }
    for (int column = 0; column < COLUMNS; column++) {
        int count = l->early[column];
        for (int i = 0; i < count - 1; i++)
            l->made[OLD + PARITY + 4 * column + i] = true;
        for (int rank = 1; count < 5; rank++)
            for (int y = 0; y < 5; y++)
                if (o->delay[COLUMNS * y + column] == rank)
                    l->summands[column][count++] = (uint8_t)y;
    }
}

static void spell_out(listing *l, const outline *o) {
    static const uint8_t orders[6][3] = {{1, 2, 0}, {2, 1, 0}, {0, 1, 2},
                                         {0, 2, 1}, {1, 0, 2}, {2, 0, 1}};
    memset(l, 0, sizeof *l - sizeof l->operations);
    l->outline = o;
    l->made[NO_VALUE] = l->made[CURSOR] = true;
    memset(l->made + OLD + STATE, true, WORDS);
    order_summands(l);
    for (int index = 0; index < WORDS; index++) {
        int w = output_word(o, index), column = w % COLUMNS;
        const uint8_t *order = orders[o->operand_order[w]];
        for (int i = 0; i < 3; i++) {
            if (i == 2 && order[i] == 0)
                make(l, AND_NOT + w);
            make(l, THETA + w - column + (column + 2 * order[i]) % COLUMNS);
        }
        make(l, STATE + w);
        if (!o->delay[w] && l->summed[column]++)
            make(l, PARITY + 4 * column + l->summed[column] - 2);
    }
}

typedef struct {
    int count, held[REGISTERS];
    int16_t next_use[2 * OLD];
    bool in_register[2 * OLD], stored[2 * OLD];
    int transfers;
} register_file;

static void release(register_file *f, int value) {
    int i = 0;
    while (f->held[i] != value)
        i++;
    f->held[i] = f->held[--f->count];
    f->in_register[value] = false;
}

static void acquire(register_file *f, int value, int now) {
    if (f->count == REGISTERS) {
        int victim = 0, furthest = -1;
        for (int i = 0; i < REGISTERS; i++) {
            /* A value that is in memory already is cheaper to drop. */
            int distance = (f->next_use[f->held[i]] - now) * (f->stored[f->held[i]] ? 3 : 2);
            if (distance > furthest) {
                furthest = distance;
                victim = f->held[i];
            }
        }
        f->transfers += !f->stored[victim];
        f->stored[victim] = true;
        release(f, victim);
    }
    f->held[f->count++] = value;
    f->in_register[value] = true;
}

static void print_step(const listing *l, const char *action, int value) {
    int own = value % OLD, old = value >= OLD, w = own % WORDS;
    char kind = own < BEFORE_IOTA ? "BNA"[own / WORDS] : 'X';
    if (own >= CONSTANT) {
        printf("%s%c ", action, own == CONSTANT ? 'K' : 'P');
    } else if (own >= EFFECT) {
        printf("%sD%d%c' ", action, (own - EFFECT) / 2, "eo"[(own - EFFECT + old) % 2]);
    } else if (own >= PARITY) {
        int column = (own - PARITY) / 4, rows = (own - PARITY) % 4 + 2;
        printf("%sS%d_", action, column / 2);
        for (int y = 0; y < 5; y++)
            if (memchr(l->summands[column], y, (size_t)rows))
                printf("%d", y);
        printf("%c%s ", "eo"[(column + old) % 2], old ? "'" : "");
    } else {
        printf("%s%c%d%d%c%s ", action, kind, w / 2 % 5, w / COLUMNS, "eo"[(w + old) % 2],
               old ? "'" : "");
    }
}

static void run(register_file *f, const listing *l, int16_t after[][3], int from, bool print) {
    for (int now = from; now < OPERATIONS; now++) {
        const int16_t *source = l->operations[now].source;
        int sources = source[1] == NO_VALUE ? 1 : 2, value = l->operations[now].value;
        for (int i = 0; i < sources; i++)
            f->next_use[source[i]] = (int16_t)now;
        for (int i = 0; i < sources; i++)
            if (!f->in_register[source[i]]) {
                acquire(f, source[i], now);
                f->transfers++;
                if (print)
                    print_step(l, "<", source[i]);
            }
        for (int i = 0; i < sources; i++)
            if ((f->next_use[source[i]] = after[now][i]) >= NEVER)
                release(f, source[i]);
        acquire(f, value, now);
        f->next_use[value] = after[now][2];
        f->stored[value] = false;
        if (print)
            print_step(l, "", value);
    }
}

/* Runs the end of one round to fill the registers, then counts the whole of the next. */
static int count_transfers(const outline *o, bool print) {
    listing l;
    int16_t next[2 * OLD], after[OPERATIONS][3];
    spell_out(&l, o);
    for (int value = 0; value < 2 * OLD; value++)
        next[value] = NEVER;
    for (int now = OPERATIONS - 1; now >= 0; now--)
        for (int i = 0; i < 2; i++)
            if (l.operations[now].source[i] >= OLD)
                next[l.operations[now].source[i] - OLD] = (int16_t)(OPERATIONS + now);
    for (int now = OPERATIONS - 1; now >= 0; now--) {
        after[now][2] = next[l.operations[now].value];
        for (int i = 0; i < 2; i++) {
            after[now][i] = next[l.operations[now].source[i]];
            next[l.operations[now].source[i]] = (int16_t)now;
        }
    }
    register_file f = {0};
    memset(f.stored, true, sizeof f.stored);
    run(&f, &l, after, OPERATIONS - WARM_UP, false);
    int carried = f.count;
    memcpy(f.stored + OLD, f.stored, OLD);
    for (int i = 0; i < carried; i++) {
        f.in_register[f.held[i]] = false;
        f.next_use[f.held[i] + OLD] = (int16_t)(f.next_use[f.held[i]] - OPERATIONS);
        f.in_register[f.held[i] += OLD] = true;
    }
    f.transfers = 0;
    register_file start = f;
    run(&f, &l, after, 0, print);
    /* What the round counts on finding in a register but does not leave there is a spill too. */
    for (int i = 0; i < carried; i++)
        f.transfers += 2 * !f.in_register[start.held[i] - OLD];
    return f.transfers;
}

static void move_one(uint8_t *items, int count) {
    int from = random_below(count), to = random_below(count);
    uint8_t item = items[from];
    if (random_below(2)) {
        items[from] = items[to];
    } else {
        memmove(items + from, items + from + 1, (size_t)(count - from - 1));
        memmove(items + to + 1, items + to, (size_t)(count - to - 1));
    }
    items[to] = item;
}

static void restart_lanes(uint8_t lanes[5]) {
    int start = random_below(5), stride = random_below(2) ? 1 : 4;
    for (int i = 0; i < 5; i++)
        lanes[i] = (uint8_t)((start + stride * i) % 5);
}

static void mutate(outline *o) {
    int kind = random_below(20), w = random_below(WORDS);
    if (kind < 2) {
        move_one(o->half_planes, HALF_PLANES);
    } else if (kind < 6) {
        restart_lanes(o->lanes[w % HALF_PLANES]);
    } else if (kind < 9) {
        move_one(o->lanes[w % HALF_PLANES], 5);
    } else if (kind < 12) {
        o->operand_order[output_word(o, w / 5 * 5)] = (uint8_t)random_below(6);
    } else if (kind < 17) {
        o->delay[w] = (uint8_t)(o->delay[w] && random_below(2) ? 0 : 1 + random_below(4));
    } else {
        o->effect_due[w % COLUMNS] = (uint8_t)random_below(80);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: plan SEED MOVES\n", stderr);
        return 2;
    }
    random_seed(strtoull(argv[1], NULL, 10));
    long moves = atol(argv[2]);
    uint8_t any_summands[COLUMNS][5] = {{0}};
    outline current = {0}, winner;
    for (int value = 0; value < VALUES; value++)
        operands(any_summands, value, fixed_operands[value]);
    for (int i = 0; i < HALF_PLANES; i++) {
        current.half_planes[i] = (uint8_t)(i % 5 * 2 + i / 5);
        current.effect_due[i] = 79;
        restart_lanes(current.lanes[i]);
    }
    winner = current;
    int cost = count_transfers(&current, false), least = cost;
    for (long move = 0; move < moves; move++) {
        float temperature = 0.8f - 0.6f * (float)move / (float)moves;
        outline trial = current;
        do
            mutate(&trial);
        while (random_below(4) == 0);
        int trial_cost = count_transfers(&trial, false);
        if ((float)(trial_cost - cost) > random_tolerance(temperature))
            continue;
        current = trial;
        cost = trial_cost;
        if (cost < least) {
            least = cost;
            winner = current;
        }
    }
    count_transfers(&winner, true);
    return 0;
}
