/* The Elligator 2 map to Curve25519 (RFC 9380, 6.7.1, with Z = 2), as CPace uses it. It does not
 * wipe: the public call above does. */
#ifndef TKEM_ELLIGATOR2_H
#define TKEM_ELLIGATOR2_H

#include "../x25519/field.h"

/* Gives the point's u-coordinate, below p, in constant time. r is the low 255 bits of a
 * little-endian number, and may be p or more. u may be r. */
void tkem_elligator2(uint8_t u[32], const uint8_t r[32]);

#endif
