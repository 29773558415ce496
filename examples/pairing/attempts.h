/* The count of attempts since the last right PIN. No reset or loss of power lowers it. */
#ifndef ATTEMPTS_H
#define ATTEMPTS_H

#include <stdbool.h>

#define ATTEMPTS 3

unsigned attempts_left(void);
/* True only once the attempt has been read back from flash. */
bool attempts_spend(void);
/* For the right PIN alone. */
bool attempts_forgive(void);

#endif
