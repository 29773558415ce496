/* Counts the cycles of every operation. */
#include "hal.h"
#include "workload/workload.h"

/* Returns the sum of the figures that it prints. */
static uint32_t measure(const workload_set *set, bool counting) {
    uint32_t sum = 0;
    workload_place(set, 0);
    for (const workload_operation *op = set->operations; op->run; op++) {
        if (counting && op->measured) {
            uint32_t cycles = workload_cycles(op);
            print_figure(set, op, "cycles", cycles);
            sum += cycles;
        } else {
            workload_run(op);
        }
    }
    return sum;
}

int main(void) {
    print_banner("speed");
    const bool counting = hal_cycles_run();
    if (!counting) {
        hal_print("counter: not running\n");
    }

    uint32_t sum = 0; /* lets the reader of a log notice a lost line or digit */
    for (uint32_t seed = 0, more = 1; more; seed++) {
        workload_start(seed);
        more = 0;
        for (const workload_set *set = workload_sets; set->title; set++) {
            sum += seed < set->seeds ? measure(set, counting) : 0;
            more |= counting && seed + 1 < set->seeds;
        }
    }
    if (counting) {
        print_field("sum", sum);
    }
    return 0;
}
