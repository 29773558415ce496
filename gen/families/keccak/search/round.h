/* The shape of one round, by number. round.py has the same graph by name, with its rotations. */
#ifndef ROUND_H
#define ROUND_H

#include <stdint.h>

/* A word is 2 * (x + 5 y) + half; a column is 2 x + half. Each value is named by its operation. */
enum {
    WORDS = 50,
    COLUMNS = 10,
    THETA = 0,                     /* by word: last round's STATE ^ EFFECT, at its place after pi */
    AND_NOT = THETA + WORDS,       /* by word: chi's non-linear term */
    STATE = AND_NOT + WORDS,       /* by word: the round's output */
    BEFORE_IOTA = STATE + WORDS,   /* by half: lane 0 after chi */
    PARITY = BEFORE_IOTA + 2,      /* 4 a column: the running sum of 2, 3, 4 and 5 words */
    EFFECT = PARITY + 4 * COLUMNS, /* by column: what theta adds */
    CONSTANT = EFFECT + COLUMNS,   /* both halves of the round constant, loaded through CURSOR */
    CURSOR,                        /* the address of the round constants; lives in memory */
    VALUES,
    NO_VALUE = VALUES
};

/* Only the parity of a rho offset shapes the graph: an odd one exchanges a lane's halves. */
static int rho_is_odd(int x, int y) {
    int at_x = 1, at_y = 0;
    for (int t = 0; t < 24; t++) {
        if (at_x == x && at_y == y)
            return (t + 1) * (t + 2) / 2 % 2;
        int next_y = (2 * at_x + 3 * at_y) % 5;
        at_x = at_y;
        at_y = next_y;
    }
    return 0;
}

static int word(int x, int y, int half) {
    return 2 * (x % 5 + 5 * y) + half;
}

static int summand(uint8_t summands[COLUMNS][5], int column, int index) {
    return STATE + COLUMNS * summands[column][index] + column;
}

static void pair(uint8_t out[2], int first, int second) {
    out[0] = (uint8_t)first;
    out[1] = (uint8_t)second;
}

/* THETA reads the previous round, whose halves go by each other's names: see round.py. */
static void operands(uint8_t summands[COLUMNS][5], int value, uint8_t out[2]) {
    int w = value % WORDS, x = w / 2 % 5, y = w / COLUMNS, half = w % 2;
    if (value < AND_NOT) {
        int from_x = (x + 3 * y) % 5, from_half = half ^ rho_is_odd(from_x, x) ^ 1;
        pair(out, STATE + word(from_x, x, from_half), EFFECT + word(from_x, 0, from_half));
    } else if (value < STATE) {
        pair(out, THETA + word(x + 2, y, half), THETA + word(x + 1, y, half));
    } else if (value < STATE + 2) {
        pair(out, BEFORE_IOTA + half, CONSTANT);
    } else if (value < PARITY) {
        pair(out, THETA + w, AND_NOT + w);
    } else if (value < EFFECT) {
        int column = (value - PARITY) / 4, index = (value - PARITY) % 4;
        pair(out, index ? value - 1 : summand(summands, column, 0),
             summand(summands, column, index + 1));
    } else if (value < CONSTANT) {
        x = (value - EFFECT) / 2;
        half = (value - EFFECT) % 2;
        pair(out, PARITY + 4 * word(x + 4, 0, half) + 3, PARITY + 4 * word(x + 1, 0, !half) + 3);
    } else {
        pair(out, value == CONSTANT ? CURSOR : NO_VALUE, NO_VALUE);
    }
}

#endif
