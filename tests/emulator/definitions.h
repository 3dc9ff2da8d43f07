/* For instructions.c: the operands a, b and c, the mask k, and the parts of the definitions. */
#include <immintrin.h>
#include <stdint.h>

typedef union {
    __m512i z;
    __m256i y[2];
    __m128i x[4];
    uint8_t b[64];
    int8_t sb[64];
    uint16_t w[32];
    int16_t sw[32];
    uint32_t d[16];
    int32_t sd[16];
    uint64_t q[8];
    int64_t sq[8];
} vector;

static vector a, b, c, got, wanted;
static uint64_t k;
/* The first byte that may not be touched. */
static uint8_t *edge;

static uint64_t draw(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 29;
}

/* Every fourth trial is made of extreme halfwords, and the next has small shift counts. */
static void draw_operands(unsigned trial) {
    static const uint16_t extremes[] = {0, 0x8000, 0x7FFF, 0xFFFF};
    for (unsigned i = 0; i < 32; i++) {
        a.w[i] = trial % 4 ? draw() : extremes[draw() >> 62];
        b.w[i] = trial % 4 ? draw() : extremes[draw() >> 62];
        c.w[i] = trial % 4 ? draw() : extremes[draw() >> 62];
    }
    for (unsigned i = 0; i < 8 && trial % 4 == 1; i++) {
        c.q[i] = i == 0 ? 0 : c.q[i] % 70;
    }
    k = trial == 0 ? 0 : trial == 1 ? UINT64_MAX : draw();
}

static uint8_t product(uint8_t x, uint8_t y) {
    uint8_t sum = 0;
    for (; y; y >>= 1, x = x << 1 ^ (x >> 7) * 0x1B) {
        sum ^= (y & 1) * x;
    }
    return sum;
}

/* x^254. */
static uint8_t inverse(uint8_t x) {
    uint8_t power = 1;
    for (unsigned i = 0; i < 7; i++) {
        x = product(x, x);
        power = product(power, x);
    }
    return power;
}

static uint8_t affine(uint64_t matrix, uint8_t x, uint8_t constant) {
    for (unsigned bit = 0; bit < 8; bit++) {
        constant ^= __builtin_parity(matrix >> 8 * (7 - bit) & x) << bit;
    }
    return constant;
}

static uint64_t carryless(uint64_t x, uint64_t y, unsigned half) {
    unsigned __int128 sum = 0;
    for (unsigned bit = 0; bit < 64; bit++) {
        sum ^= (unsigned __int128)(x * (y >> bit & 1)) << bit;
    }
    return sum >> 64 * half;
}

/* Byte i of a round of AES, from FIPS 197, section 5.1. */
static uint8_t substituted(unsigned i, unsigned down) {
    unsigned row = (i + down) % 4, column = (i / 4 + row) % 4;
    return affine(0xF1E3C78F1F3E7CF8, inverse(a.b[i / 16 * 16 + 4 * column + row]), 0x63);
}

static uint8_t mixed(unsigned i) {
    return product(2, substituted(i, 0)) ^ product(3, substituted(i, 1)) ^ substituted(i, 2) ^
           substituted(i, 3);
}

static uint64_t by_table(unsigned table, unsigned i) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++) {
        result |= -(uint64_t)(table >> row & 1) & (row & 4 ? a.q[i] : ~a.q[i]) &
                  (row & 2 ? b.q[i] : ~b.q[i]) & (row & 1 ? c.q[i] : ~c.q[i]);
    }
    return result;
}

static unsigned set_below(unsigned i) {
    return __builtin_popcountll(k & ((UINT64_C(1) << i) - 1));
}

/* The place of the mask's nth set bit among the first `count`, or -1. */
static int nth_set(unsigned n, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (k >> i & 1 && n-- == 0) {
            return i;
        }
    }
    return -1;
}

static int64_t clamp(int64_t x, int64_t low, int64_t high) {
    return x < low ? low : x > high ? high : x;
}
