/* The lines that harness/bench/serial_log.py reads. */
#include "hal.h"
#include "workload.h"

#define QUOTED(name) #name
#define TEXT_OF(macro) QUOTED(macro)

void print_field(const char *label, uint32_t value) {
    hal_print(label);
    hal_print(": ");
    hal_print_number(value);
    hal_print("\n");
}

void print_figure(const workload_set *set, const workload_operation *operation, const char *unit,
                  uint32_t value) {
    hal_print(set->title);
    hal_print(" ");
    hal_print(operation->name);
    hal_print(" ");
    print_field(unit, value);
}

void print_banner(const char *program) {
    hal_print("\n==========================\nthumbkem ");
    hal_print(program);
    hal_print("\nboard: ");
    hal_print(hal_board_name);
    hal_print("\nprofile: " TEXT_OF(TKEM_PROFILE_NAME) "\ntuning: " TEXT_OF(TKEM_TUNE_NAME));
#ifdef TKEM_RAM_SECTION
    hal_print("\nram section: " TEXT_OF(TKEM_RAM_SECTION));
#endif
    hal_print("\ncompiler: ");
    hal_print(workload_compiler);
    hal_print("\n");
    print_field("clock", hal_clock_hz());
}
