#include "api.h"
#include "randombytes.h"

static int draw(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    return randombytes(out, len);
}

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    return tkem_mlkem768_keygen(pk, sk, draw, NULL);
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    return tkem_mlkem768_encaps(ct, ss, pk, draw, NULL);
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    return tkem_mlkem768_decaps(ss, ct, sk);
}
