/* Between accumulate.c and the test that accumulation.py writes from a scheme's steps. */
#ifndef ACCUMULATE_H
#define ACCUMULATE_H

#include "hal.h"
#include "thumbkem.h"

void run_test(void);

void draw(uint8_t *out, size_t len);
void absorb(const uint8_t *in, size_t len);
void require_same(const uint8_t *a, const uint8_t *b, size_t len);

#endif
