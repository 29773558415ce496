#include "runners.h"

static void digest_result(uint8_t digest[TKEM_SHA3_256_BYTES], const workload_set *set) {
    const uint8_t result = set->self_test.result;
    if (result == NO_BUFFER) {
        tkem_wipe(digest, TKEM_SHA3_256_BYTES);
    } else {
        tkem_sha3_256(digest, workload_buffers[result], set->buffers[result].bytes);
    }
}

workload_verdict workload_tamper(const workload_set *set) {
    const workload_operation *last = set->operations;
    while (last[1].run) {
        last++;
    }
    uint8_t before[TKEM_SHA3_256_BYTES], after[TKEM_SHA3_256_BYTES];
    digest_result(before, set);
    *(uint8_t *)workload_buffers[set->self_test.tampered] ^= 1;
    if (last->run() != TKEM_OK) {
        return TAMPERING_REFUSED;
    }
    digest_result(after, set);
    return workload_equal(before, after, sizeof after) ? TAMPERING_ACCEPTED
                                                       : TAMPERING_CHANGED_RESULT;
}
