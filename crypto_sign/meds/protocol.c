#include "xof.h"

const meds_protocol own_protocol = {
    MEDS_S, MEDS_T, MEDS_W, MEDS_PATH_SEEDS, MEDS_PK_BYTES, MEDS_SIG_BYTES,
};
