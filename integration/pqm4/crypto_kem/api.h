/* ML-KEM-768 behind the NIST KEM interface. */
#ifndef API_H
#define API_H

#include "thumbkem.h"

#define CRYPTO_ALGNAME "ML-KEM-768"
#define CRYPTO_PUBLICKEYBYTES TKEM_MLKEM768_EK_BYTES
#define CRYPTO_SECRETKEYBYTES TKEM_MLKEM768_DK_BYTES
#define CRYPTO_CIPHERTEXTBYTES TKEM_MLKEM768_CT_BYTES
#define CRYPTO_BYTES TKEM_MLKEM768_SS_BYTES

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

#endif
