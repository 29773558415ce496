/* Lines as a person types them into a serial terminal. */
#include "hal.h"
#include "workload.h"

enum { END_OF_INPUT = 4, DELETE = 127, WAIT_MS = 1000 };

/* A line may end in CR, LF or both. */
static uint8_t next_key(void) {
    static uint8_t key;
    const uint8_t previous = key;
    while (hal_receive(&key, 1, WAIT_MS) == 0) {
    }
    return key == '\n' && previous == '\r' ? next_key() : key == '\r' ? '\n' : key;
}

bool read_line(char *line, size_t size) {
    size_t length = 0; /* it goes on counting where the line no longer fits */
    for (uint8_t key; (key = next_key()) != '\n';) {
        if (key == END_OF_INPUT) {
            return false;
        }
        if (key == '\b' || key == DELETE) {
            hal_print(length ? "\b \b" : "");
            length -= length > 0;
            continue;
        }
        key = key >= ' ' && key < DELETE ? key : '?';
        hal_send(&key, 1);
        if (length < size) {
            line[length] = (char)key;
        }
        length++;
    }
    if (length >= size) {
        line[0] = '?';
        length = 1;
    }
    line[length] = 0;
    hal_print("\r\n");
    return true;
}
