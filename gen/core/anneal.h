/* Seeded random choices for the searches that anneal. */
#ifndef ANNEAL_H
#define ANNEAL_H

#include <math.h>
#include <stdint.h>

static uint64_t random_state;
static float exponential[4096];

static void random_seed(uint64_t seed) {
    random_state = seed * 0x9e3779b97f4a7c15u + 1;
    for (int i = 0; i < 4096; i++)
        exponential[i] = -logf(((float)i + 0.5f) / 4096);
}

static int random_below(int bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 32) * (uint64_t)bound >> 32);
}

/* The largest worsening that the Metropolis rule accepts this time. */
static float random_tolerance(float temperature) {
    int draw = random_below(4096);
    /* The tail is memoryless, so the last bin continues with a fresh draw. */
    if (draw == 0)
        return temperature * logf(4096) + random_tolerance(temperature);
    return temperature * exponential[draw];
}

#endif
