/* Runs wolfSSL's own self-test, with the device's id on every object that it makes. */
#include <stdarg.h>
#include <stdio.h>

#include "hal.h"
#include "platform.h"

int wolfcrypt_test(void *args);

/* The self-test's printf. */
int self_test_print(const char *format, ...) {
    char text[200];
    va_list arguments;
    va_start(arguments, format);
    const int len = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hal_print(text);
    return len;
}

int main(void) {
    return platform_start() != 0 || wolfcrypt_test(NULL) != 0;
}
