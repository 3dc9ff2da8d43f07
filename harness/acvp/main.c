/* Carries out the requests in each record of the job. The host judges the replies.
 *
 * A record's message is a series of requests. Each has three words (call, form and hash) and then
 * the fields in the order of acvp_request: a word for the length, and the bytes, padded to whole
 * words. A word has 32 bits and is little endian. */
#include "job.h"
#include "protocol.h"
#include "randombytes_source.h"
#include "xorshift.h"

#include "request.h"

#define WORD_BYTES 4

static request_field offered_random;
static size_t random_bytes_drawn;

/* Past the offered bytes a generator takes over, since a sampler could loop for ever on zeros. */
static void draw_offered(uint8_t *out, size_t count) {
    for (; count > 0; count--, random_bytes_drawn++) {
        *out++ = random_bytes_drawn < offered_random.bytes ? offered_random.data[random_bytes_drawn]
                                                           : (uint8_t)random_word();
    }
}

static const uint8_t *take_bytes(request_field *rest, uint32_t count) {
    const uint64_t padded = ((uint64_t)count + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
    const uint8_t *start = rest->data;

    require(padded <= rest->bytes, "job: a request runs past its record");
    rest->data += padded;
    rest->bytes -= padded;
    return start;
}

static uint32_t take_word(request_field *rest) {
    const uint8_t *bytes = take_bytes(rest, WORD_BYTES);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static request_field take_field(request_field *rest) {
    const uint32_t count = take_word(rest);
    return (request_field){take_bytes(rest, count), count};
}

static void take_request(request_field *rest, acvp_request *request) {
    request->call = (request_call)take_word(rest);
    request->form = (request_form)take_word(rest);
    request->hash = take_word(rest);
    request->public_key = take_field(rest);
    request->secret_key = take_field(rest);
    request->random = take_field(rest);
    request->ciphertext = take_field(rest);
    request->message = take_field(rest);
    request->context = take_field(rest);
    request->signature = take_field(rest);
}

void acvp_send(const guarded_buffer *output, size_t bytes) {
    guard_check(output, "the scheme");
    hal_write_str(output->name);
    hal_send_str(":");
    send_hex(output->data, bytes);
}

static void reply(const acvp_request *request) {
    if (request->call == REQUEST_DESCRIBE) {
        acvp_describe();
        return;
    }
    offered_random = request->random;
    random_bytes_drawn = 0;
    const int status = acvp_perform(request);
    send_unsignedll("refused:", status != 0);
    send_unsignedll("drawn:", random_bytes_drawn);
}

int main(void) {
    job_reader reader;
    job_record record;
    acvp_request request;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&reader, 1);
    randombytes_use(draw_offered);
    while (job_next(&reader, &record)) {
        request_field rest = {record.message, record.message_bytes};
        do {
            take_request(&rest, &request);
            reply(&request);
        } while (rest.bytes > 0);
        protocol_end_iteration();
    }
    protocol_end();
    return 0;
}
