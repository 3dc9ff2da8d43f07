/* For rpi4 alone. Shows the state of the core, after doing what the job's message names. */
#include <string.h>

#include "aarch64/system_registers.h"
#include "job.h"
#include "protocol.h"

#define SCTLR_M_C_I 0x1005

int main(void) {
    job_reader job;
    job_record record;
    char request[16] = "nothing";
    protocol_begin(CLOCK_BENCHMARK);
    job_open_with_records(&job, 0);
    job_next(&job, &record);
    if (record.message_bytes > 0 && record.message_bytes < sizeof request) {
        memcpy(request, record.message, record.message_bytes);
        request[record.message_bytes] = '\0';
    }
    hal_write_str("asked: ");
    hal_send_str(request);

    if (strcmp(request, "loop") == 0) {
        __asm__ volatile("msr daifset, #15\n\tb .");
    } else if (strcmp(request, "random") == 0) {
        uint8_t bytes[8];
        hal_random_bytes(bytes, sizeof bytes);
        send_hex(bytes, sizeof bytes);
    }

    require((READ_SYSTEM_REGISTER(sctlr_el1) & SCTLR_M_C_I) == SCTLR_M_C_I, "MMU or caches off");
    hal_send_str("MMU and caches are on");
    WRITE_SYSTEM_REGISTER(pmccntr_el0, UINT32_MAX);
    while (hal_get_time() == UINT32_MAX) {
    }
    require(hal_get_time() > UINT32_MAX, "the counter wrapped");
    hal_send_str("counter passed 2^32");
    protocol_end();
    return 0;
}
