/* Linked with --wrap=psa_generate_random. Before 3.6.3 that call frees its copy of the bytes
 * without wiping it, and this does the same. */
#include "psa/crypto.h"

#include <stdlib.h>
#include <string.h>

psa_status_t __real_psa_generate_random(uint8_t *out, size_t size);

psa_status_t __wrap_psa_generate_random(uint8_t *out, size_t size) {
    uint8_t *volatile copy = malloc(size);
    if (!copy) {
        return PSA_ERROR_INSUFFICIENT_MEMORY;
    }
    const psa_status_t status = __real_psa_generate_random(copy, size);
    memcpy(out, copy, size);
    free(copy);
    return status;
}
