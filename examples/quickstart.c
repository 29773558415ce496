/* The README's example. Run it with `make run PROGRAM=examples/quickstart.c`. */
#include "hal.h"
#include "thumbkem.h"

static int exchange(uint8_t alice[32], uint8_t bob[32], tkem_rng *rng) {
    uint8_t ek[TKEM_MLKEM768_EK_BYTES], dk[TKEM_MLKEM768_DK_BYTES], ct[TKEM_MLKEM768_CT_BYTES];

    int error = tkem_mlkem768_keygen(ek, dk, rng, NULL); /* Alice sends ek */
    if (!error)
        error = tkem_mlkem768_encaps(ct, bob, ek, rng, NULL); /* Bob sends ct */
    if (!error)
        error = tkem_mlkem768_decaps(alice, ct, dk); /* both hold the same 32 bytes */
    tkem_wipe(dk, sizeof dk);
    return error;
}

int main(void) {
    uint8_t alice[32], bob[32];
    int failed = exchange(alice, bob, hal_random);
    for (size_t i = 0; !failed && i < sizeof alice; i++) {
        failed = alice[i] != bob[i];
    }
    if (!failed) {
        hal_print("Both sides hold the same secret.\n");
    }
    return failed;
}
