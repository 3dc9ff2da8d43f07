/* For rpi4 alone. Runs the RNG's driver on registers in RAM, which are the job's message. The
 * job's iteration count is the step from one word of data to the next. */
#include <string.h>

#include "baremetal/memory.h"
#include "job.h"
#include "protocol.h"

static uint32_t registers[10], step;

static uintptr_t touch(uintptr_t offset) {
    if (offset == 0x20) {
        registers[offset / 4] += registers[0] & 1 ? step : 0;
    }
    return (uintptr_t)registers + offset;
}

#undef REGISTER
#define REGISTER(address) (*(volatile uint32_t *)touch((address) - RNG200))
#define RNG200 ((uintptr_t)registers)
#define hal_has_rng has_mock_rng
#define hal_random_bytes mock_random_bytes
#include "rpi4/rng.c"

int main(void) {
    job_reader job;
    job_record record;
    job_open_with_records(&job, 0);
    job_next(&job, &record);
    require(record.message_bytes == sizeof registers, "the message is no set of registers");
    memcpy(registers, record.message, sizeof registers);
    step = job.iterations;

    uint8_t bytes[7];
    hal_random_bytes(bytes, sizeof bytes);
    send_hex(bytes, sizeof bytes);
    protocol_end();
    return 0;
}
