#include "commit.h"

int round_begin(map *w, const round_plan *plan, size_t round, const round_input *input) {
    if (input->response != NULL) {
        return round_from_response(w, input->response, input->g);
    }

    round_seeds seeds;
    memcpy(seeds.next, input->seed, MEDS_SEED_BYTES);
    for (size_t failed = 0; failed < MEDS_MAX_ATTEMPTS; failed++) {
        xof_salted(&seeds, sizeof seeds, plan->salt, seeds.next, (uint32_t)round);
        if (round_attempt(w, &seeds, input->g, plan->mode)) {
            if (plan->repeats != NULL) {
                plan->repeats[round] = (uint8_t)failed;
            }
            return 1;
        }
    }
    return 0;
}
