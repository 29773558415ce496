/* Finds the peak stack of every operation by painting, and prints the sizes of the structs. */
#include "hal.h"
#include "workload/workload.h"

int main(void) {
    print_banner("stack");
    workload_start(0);
    for (const workload_set *set = workload_sets; set->title; set++) {
        workload_place(set, 0);
        for (const workload_operation *op = set->operations; op->run; op++) {
            uint32_t bytes = workload_stack(op);
            if (op->measured) {
                print_figure(set, op, "stack", bytes);
            }
        }
    }
    for (const workload_buffer *type = workload_structs; type->name; type++) {
        hal_print(type->name);
        print_field(" bytes", type->bytes);
    }
    return 0;
}
