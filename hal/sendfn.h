/* Values in the serial protocol: a label line, then a decimal line. */
#ifndef SENDFN_H
#define SENDFN_H

#include "hal.h"

static inline void send_unsignedll(const char *label, unsigned long long value) {
    hal_send_str(label);
    hal_write_decimal(value);
    hal_send_str("");
}

static inline void send_unsigned(const char *label, unsigned int value) {
    send_unsignedll(label, value);
}

#endif
