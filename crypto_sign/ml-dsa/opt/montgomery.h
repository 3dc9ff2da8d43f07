/* Montgomery reduction (FIPS 204, Algorithm 49). */
#ifndef MLDSA_MONTGOMERY_H
#define MLDSA_MONTGOMERY_H

#include "kernels.h"

#define Q_INVERSE 58728449u /* q^-1 mod 2^32 */

/* x 2^-32 mod q, of size at most |x| / 2^32 + q / 2. */
static inline int32_t montgomery(int64_t x) {
    const int32_t multiple = (int32_t)((uint32_t)x * Q_INVERSE);

    return (int32_t)((x - (int64_t)multiple * Q) >> 32);
}

#endif
