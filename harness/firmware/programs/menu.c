/* A menu on the serial port: pick a scheme, a parameter set and an operation, and see it run. */
#include "hal.h"
#include "workload/workload.h"

/* What `choose` returns besides an entry's position. */
enum { ALL = -1, BACK = -2, UNKNOWN = -3 };
enum { MOST_ENTRIES = 40, LINE_BYTES = 16 };

typedef struct {
    const char *label[MOST_ENTRIES];
    const void *item[MOST_ENTRIES];
    int count;
} menu;

static void add(menu *m, const char *label, const void *item) {
    if (m->count == MOST_ENTRIES) {
        hal_fail("a menu has too many entries");
    }
    m->label[m->count] = label;
    m->item[m->count++] = item;
}

static bool same_scheme(const workload_set *one, const workload_set *other) {
    size_t length = 0;
    while (one->scheme[length]) {
        length++;
    }
    return other->title && workload_equal(one->scheme, other->scheme, length + 1);
}

static int parse(const char *line, int count) {
    int number = 0, letter = 0;
    while (*line == ' ') {
        line++;
    }
    if (*line >= 'A') {
        letter = *line++ | ('a' ^ 'A');
    }
    for (; !letter && *line >= '0' && *line <= '9' && number <= count; line++) {
        number = 10 * number + *line - '0';
    }
    while (*line == ' ') {
        line++;
    }
    if (*line) {
        return UNKNOWN;
    }
    if (letter == 'q') {
        hal_exit(0);
    }
    if (letter) {
        return letter == 'a' ? ALL : letter == 'b' ? BACK : UNKNOWN;
    }
    return number >= 1 && number <= count ? number - 1 : UNKNOWN;
}

/* Shows the menu until it gets an answer that it knows. */
static int choose(const char *subject, const char *question, const menu *m) {
    for (;;) {
        char line[LINE_BYTES];
        hal_print("\r\n");
        hal_print(subject);
        hal_print(question);
        for (int i = 0; i < m->count; i++) {
            hal_print(i < 9 ? "\r\n   " : "\r\n  ");
            hal_print_number((uint32_t)i + 1);
            hal_print("  ");
            hal_print(m->label[i]);
        }
        hal_print("\r\n   a  run them all    b  back    q  quit\r\n> ");
        if (!read_line(line, sizeof line)) {
            hal_exit(0);
        }
        const int choice = parse(line, m->count);
        if (choice != UNKNOWN) {
            return choice;
        }
        hal_print("That is not on the menu. Type a number or a letter, and then Enter.\r\n");
    }
}

static void run_set(const workload_set *set, const workload_operation *only) {
    report_operations(set, only);
    report_sizes(set);
    report_tampering(set);
}

static void operation_menu(const workload_set *set) {
    menu m;
    m.count = 0;
    for (const workload_operation *op = set->operations; op->run; op++) {
        if (op->measured) {
            add(&m, op->name, op);
        }
    }
    for (int choice; (choice = choose(set->title, ": pick an operation", &m)) != BACK;) {
        report_heading();
        run_set(set, choice == ALL ? NULL : m.item[choice]);
    }
}

/* A scheme's sets follow one another in the table. */
static void set_menu(const workload_set *first) {
    menu m;
    m.count = 0;
    for (const workload_set *set = first; same_scheme(first, set); set++) {
        add(&m, set->title, set);
    }
    for (int choice; (choice = choose(first->scheme, ": pick a parameter set", &m)) != BACK;) {
        if (choice != ALL) {
            operation_menu(m.item[choice]);
            continue;
        }
        report_heading();
        for (int i = 0; i < m.count; i++) {
            run_set(m.item[i], NULL);
        }
    }
}

int main(void) {
    menu m;
    m.count = 0;
    for (const workload_set *set = workload_sets; set->title; set++) {
        if (set == workload_sets || !same_scheme(set - 1, set)) {
            add(&m, set->scheme, set);
        }
    }
    for (;;) {
        const int choice = choose("thumbkem", ": pick a scheme", &m);
        if (choice >= 0) {
            set_menu(m.item[choice]);
        } else if (choice == ALL) {
            report_heading();
            for (const workload_set *set = workload_sets; set->title; set++) {
                run_set(set, NULL);
            }
        }
    }
}
