/* Runs every set's self-test on fixed coins against a known answer, and on the board's generator.
 */
#include "hal.h"
#include "thumbkem.h"
#include "workload/workload.h"

enum { RANDOM_ROUNDS = 2, ANSWER_BYTES = 8, ODD_ADDRESS = 1 };

static void require(const workload_set *set, bool holds, const char *otherwise) {
    if (!holds) {
        hal_print(set->title);
        hal_fail(otherwise);
    }
}

/* Every draw gives the bytes 0, 1, 2, ... */
static int fixed_coins(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)i;
    }
    return 0;
}

static void absorb(tkem_shake *transcript, const workload_set *set, uint8_t buffer) {
    if (buffer != NO_BUFFER) {
        tkem_shake_absorb(transcript, workload_buffers[buffer], set->buffers[buffer].bytes);
    }
}

static void run_self_test(uint8_t answer[ANSWER_BYTES], const workload_set *set, tkem_rng *rng) {
    const workload_self_test *test = &set->self_test;
    require(set, workload_draw_inputs(rng), "the generator failed");
    workload_place(set, ODD_ADDRESS);
    for (const workload_operation *op = set->operations; op->run; op++) {
        require(set, op->run() == TKEM_OK, "an operation returned an error");
    }
    require(set, workload_sides_agree(set), "the two sides hold different results");

    tkem_shake transcript;
    tkem_shake128_init(&transcript);
    for (const uint8_t *output = test->outputs; *output != NO_BUFFER; output++) {
        absorb(&transcript, set, *output);
    }
    if (test->tampered != NO_BUFFER) {
        const workload_verdict wanted =
            test->result == NO_BUFFER ? TAMPERING_REFUSED : TAMPERING_CHANGED_RESULT;
        require(set, workload_tamper(set) == wanted,
                "a changed input was not rejected as declared");
        absorb(&transcript, set, test->result);
    }
    require(set, workload_canaries_live(set), "a call wrote outside its buffers");
    tkem_shake_squeeze(&transcript, answer, ANSWER_BYTES);
}

static void require_known_answer(const workload_set *set) {
    uint8_t answer[ANSWER_BYTES];
    uint64_t number = 0;
    run_self_test(answer, set, fixed_coins);
    for (size_t i = 0; i < sizeof answer; i++) {
        number = number << 8 | answer[i];
    }
    require(set, number == set->self_test.answer, "the known answer differs");
    hal_print(set->title);
    hal_print(" answer: ");
    hal_print_hex(answer, sizeof answer);
    hal_print("\n");
}

int main(void) {
    print_banner("test");
    uint8_t unused[ANSWER_BYTES];
    const bool has_generator = hal_random(NULL, unused, sizeof unused) == 0;
    if (!has_generator) {
        hal_print("generator: not running, so only fixed coins are tested\n");
    }

    for (const workload_set *set = workload_sets; set->title; set++) {
        require_known_answer(set);
        for (int round = 0; has_generator && round < RANDOM_ROUNDS; round++) {
            run_self_test(unused, set, hal_random);
        }
    }
    return 0;
}
