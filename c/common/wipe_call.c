#include "../include/thumbkem_common.h"
#include "secrets.h"

void tkem_wipe(void *p, size_t len) {
    tkem_zero_bytes(p, len);
}
