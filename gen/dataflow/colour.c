/* Anneals a valid choice of registers, so that the webs that have a fixed register are in it and
 * those that gain most from a low register have one. colour.py writes the input. */
#include "anneal.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_WEBS = 2048, NONE = -1, MOVES_PER_WEB = 1000, ATTEMPTS = 2, BYTES_OF_A_MOVE = 10 };
enum { STEPS = 16 }; /* of the cooling, and in one unit of cost */

static struct web {
    int start, end, at, fixed, gain, twin;
} webs[MAX_WEBS];
static int web_count, register_count, low_count, best[MAX_WEBS];

static int number(void) {
    int value;
    if (scanf("%d", &value) != 1) {
        fprintf(stderr, "the colouring's input is cut short\n");
        exit(1);
    }
    return value;
}

static int is_misplaced(const struct web *w, int at) {
    return w->fixed != NONE && w->fixed != at;
}

static int loss(const struct web *w, int at) {
    return at < low_count ? 0 : w->gain;
}

/* The webs of both registers around `chosen`, up to where both are free or both are addends. */
static int find_stretch(int chosen, int other, int stretch[MAX_WEBS]) {
    const int one = webs[chosen].at;
    int count = 0, reach = NONE - 1;
    for (int i = 0; i < web_count; i++) {
        const struct web *w = &webs[i];
        if (w->at != one && w->at != other)
            continue;
        if (w->start > reach && (w->twin == NONE || w->at + webs[w->twin].at == one + other)) {
            if (i > chosen)
                break;
            count = 0;
        }
        stretch[count++] = i;
        reach = w->end > reach ? w->end : reach;
    }
    return count;
}

/* The Metropolis rule in integers, since `make gen` must give the same code on every host. */
static int accept(int worsening) {
    while (worsening > 0 && random_below(STEPS))
        worsening--;
    return worsening <= 0;
}

/* A misplaced web costs little at first, so that the registers can get past each other. */
static int anneal(int least) {
    int misplaced = 0, lost = 0, stretch[MAX_WEBS];
    for (const struct web *w = webs; w < webs + web_count; w++)
        misplaced += is_misplaced(w, w->at), lost += loss(w, w->at);
    for (int move = 0, moves = MOVES_PER_WEB * web_count; move < moves; move++) {
        const int done = move / (moves / STEPS + 1);
        const int chosen = random_below(web_count), other = random_below(register_count);
        const int count = find_stretch(chosen, other, stretch), both = webs[chosen].at + other;
        int more_misplaced = 0, more_lost = 0;
        for (int i = 0; i < count; i++) {
            const struct web *w = &webs[stretch[i]];
            more_misplaced += is_misplaced(w, both - w->at) - is_misplaced(w, w->at);
            more_lost += loss(w, both - w->at) - loss(w, w->at);
        }
        if (!accept(more_misplaced * (2 * STEPS + 4 * done) + more_lost * done / 2))
            continue;
        for (int i = 0; i < count; i++)
            webs[stretch[i]].at = both - webs[stretch[i]].at;
        misplaced += more_misplaced, lost += more_lost;
        if (lost + BYTES_OF_A_MOVE * misplaced < least) {
            least = lost + BYTES_OF_A_MOVE * misplaced;
            for (int i = 0; i < web_count; i++)
                best[i] = webs[i].at;
        }
    }
    return least;
}

int main(void) {
    register_count = number(), low_count = number(), web_count = number();
    if (web_count > MAX_WEBS) {
        fprintf(stderr, "too many webs\n");
        return 1;
    }
    for (struct web *w = webs; w < webs + web_count; w++) {
        w->start = number(), w->end = number(), w->at = number();
        w->fixed = number(), w->gain = number(), w->twin = number();
    }
    random_seed(0);
    int least = INT32_MAX;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++)
        least = anneal(least);
    for (int i = 0; i < web_count; i++)
        printf("%d\n", best[i]);
    return 0;
}
