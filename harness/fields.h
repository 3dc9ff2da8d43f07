/* The two ways in which a known answer's buffers are sent. */
#ifndef HARNESS_FIELDS_H
#define HARNESS_FIELDS_H

#include "protocol.h"

typedef void field_sender(const char *label, const uint8_t *bytes, size_t count);

static inline void send_labelled(const char *label, const uint8_t *bytes, size_t count) {
    hal_send_str(label);
    send_hex(bytes, count);
}

static inline void send_bare(const char *label, const uint8_t *bytes, size_t count) {
    (void)label;
    send_hex(bytes, count);
}

#endif
