/* Changes to the pending rotations. Each result must have that of one of its operands, its lead. */
#ifndef PENDINGS_H
#define PENDINGS_H

#include "steps.h"

/* What the present move has turned, so that it can be undone. A move that turns more than this has
 * run round a cycle of leads, and would never end. */
enum { MAX_TURNED = 160 };
static struct {
    step *step;
    int8_t pending;
} turned[MAX_TURNED];
static int turned_count;

static bool follow(step *s);

/* Gives a value a new pending rotation in each of its registers, and passes it on. */
static bool turn(step *s, int pending) {
    step *copy = s;
    do {
        if (turned_count == MAX_TURNED)
            return false;
        turned[turned_count].step = copy;
        turned[turned_count++].pending = copy->pending;
        copy->pending = (int8_t)pending;
        resize(copy);
    } while ((copy = &loop.steps[copy->next_copy]) != s);
    do {
        for (int i = 0; i < copy->reader_count; i++)
            if (!follow(&loop.steps[copy->readers[i].step]))
                return false;
    } while ((copy = &loop.steps[copy->next_copy]) != s);
    return true;
}

/* Keeps a step's pending rotation if an operand still has it, and otherwise picks a lead. */
static bool follow(step *s) {
    if (s->kind >= STORE)
        return true;
    int choices = s->kind == XOR ? 2 : 1;
    resize(s);
    if (s->pending == pending_by(s, 0) || s->pending == pending_by(s, choices - 1))
        return true;
    return turn(s, pending_by(s, random_below(choices)));
}

static void turn_back(void) {
    for (int i = turned_count; i--;)
        turned[i].step->pending = turned[i].pending;
    for (; turned_count; turned_count--)
        resize_with_readers(turned[turned_count - 1].step);
}

/* Lets the other operand lead, in one step that has a choice. False if that cannot settle. */
static bool change_leads(void) {
    step *s = random_step();
    while (s->kind != XOR || s->is_unrotated)
        s = random_step();
    turned_count = 0;
    return turn(s, pending_by(s, s->pending == pending_by(s, 0)));
}

/* Draws a drift and leads until every cycle of leads gives its rotation back. */
static void random_rotations(void) {
    for (bool settled = false; !settled;) {
        int8_t leads[MAX_STEPS];
        loop.drift = random_below(32);
        for (int i = 0; i < loop.length; i++)
            leads[i] = (int8_t)(loop.steps[i].kind == XOR && random_below(2));
        for (int lap = 0; lap < 12 && !settled; lap++) {
            settled = true;
            for (int i = 0; i < loop.length; i++) {
                step *s = &loop.steps[i];
                if (s->kind >= STORE || s->pending == pending_by(s, leads[i]))
                    continue;
                settled = false;
                int8_t pending = (int8_t)pending_by(s, leads[i]);
                for (step *copy = s; copy->pending != pending; copy = &loop.steps[copy->next_copy])
                    copy->pending = pending;
            }
        }
    }
    for (int i = 0; i < loop.length; i++)
        resize(&loop.steps[i]);
}

static float rotations_saved(const loop_state *state) {
    return (float)state->unrotated + 0.7f * (float)state->upright;
}

/* Anneals the rotations alone from several starts, and keeps those that leave the most
 * instructions without a rotation. */
static void choose_rotations(int starts, long moves) {
    static loop_state best;
    while (starts--) {
        random_rotations();
        for (long move = 0; move < moves; move++) {
            float temperature = 0.7f - 0.5f * (float)move / (float)moves;
            float least = rotations_saved(&loop) - random_tolerance(temperature);
            if (!change_leads() || rotations_saved(&loop) < least)
                turn_back();
        }
        if (rotations_saved(&loop) > rotations_saved(&best))
            best = loop;
    }
    loop = best;
}

#endif
