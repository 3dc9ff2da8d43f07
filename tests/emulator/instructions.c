/* Compares wide instructions with their definitions in Intel's Software Developer's Manual, volume
 * 2, written here in plain C. It prints a line for each: "ok NAME" or "wrong NAME". */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "definitions.h"

#define TRIALS 40

#define LANES(lane) (sizeof got.lane / sizeof got.lane[0])
/* The statement sets `got`, and the definition gives its lane i. */
#define COMPARE(name, lane, statement, definition)                                                 \
    do {                                                                                           \
        int wrong = 0;                                                                             \
        for (unsigned trial = 0; trial < TRIALS; trial++) {                                        \
            draw_operands(trial);                                                                  \
            __asm__ volatile("" : : : "memory");                                                   \
            statement;                                                                             \
            for (unsigned i = 0; i < LANES(lane); i++) {                                           \
                wanted.lane[i] = (definition);                                                     \
                __asm__ volatile("" : : : "memory");                                               \
            }                                                                                      \
            wrong |= memcmp(&got, &wanted, sizeof got);                                            \
        }                                                                                          \
        printf("%s %s\n", wrong ? "wrong" : "ok", name);                                           \
    } while (0)
#define BIT (k >> i & 1)
/* An intrinsic, with the arguments that follow its definition. */
#define PLAIN(name, lane, definition, ...)                                                         \
    COMPARE(#name, lane, got.z = _mm512_##name(__VA_ARGS__), definition)
/* Also with a mask that zeroes the other lanes. */
#define CHECK(name, lane, definition, ...)                                                         \
    PLAIN(name, lane, definition, __VA_ARGS__);                                                    \
    PLAIN(maskz_##name, lane, BIT ? (definition) : 0, k, __VA_ARGS__)
/* Also with a mask that keeps the other lanes of c. */
#define MERGE(name, lane, definition, ...)                                                         \
    CHECK(name, lane, definition, __VA_ARGS__);                                                    \
    PLAIN(mask_##name, lane, BIT ? (definition) : c.lane[i], c.z, k, __VA_ARGS__)
/* One that gives a mask. */
#define MASK(name, lane, definition, ...)                                                          \
    COMPARE(#name, lane, uint64_t mask = _mm512_##name(__VA_ARGS__);                               \
            for (unsigned i = 0; i < LANES(lane); i++) got.lane[i] = mask >> i & 1, definition)
#define HALVES(name, lane, definition, ...)                                                        \
    COMPARE("256-bit " #name, lane,                                                                \
            for (unsigned h = 0; h < 2; h++) got.y[h] = _mm256_##name(__VA_ARGS__), definition)
#define QUARTERS(name, lane, definition, ...)                                                      \
    COMPARE("128-bit " #name, lane,                                                                \
            for (unsigned h = 0; h < 4; h++) got.x[h] = _mm_##name(__VA_ARGS__), definition)
#define JOIN(high, low, bits) ((unsigned __int128)(high) << (bits) | (low))

/* These check the instructions that exist for several widths of lane, here n bits. */
#define WIDTH(n, lane)                                                                             \
    MERGE(permutexvar_epi##n, lane, b.lane[a.lane[i] % LANES(lane)], a.z, b.z);                    \
    CHECK(permutex2var_epi##n, lane,                                                               \
          (b.lane[i] & LANES(lane) ? c : a).lane[b.lane[i] % LANES(lane)], a.z, b.z, c.z);         \
    MERGE(add_epi##n, lane, a.lane[i] + b.lane[i], a.z, b.z);                                      \
    MERGE(sub_epi##n, lane, a.lane[i] - b.lane[i], a.z, b.z);                                      \
    MERGE(min_epu##n, lane, a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i], a.z, b.z);              \
    MERGE(max_epi##n, lane, a.s##lane[i] > b.s##lane[i] ? a.lane[i] : b.lane[i], a.z, b.z);        \
    PLAIN(maskz_loadu_epi##n, lane, BIT ? a.lane[i] : 0, k, &a);                                   \
    PLAIN(mask_set1_epi##n, lane, BIT ? a.lane[0] : c.lane[i], c.z, k, a.lane[0]);                 \
    MERGE(unpackhi_epi##n, lane,                                                                   \
          (i % 2 ? b : a).lane[i / (128 / n) * (128 / n) + 64 / n + i % (128 / n) / 2], a.z, b.z); \
    PLAIN(mask_blend_epi##n, lane, (BIT ? b : a).lane[i], k, a.z, b.z);                            \
    PLAIN(movm_epi##n, lane, -BIT, k);                                                             \
    PLAIN(maskz_expand_epi##n, lane, BIT ? a.lane[set_below(i)] : 0, k, a.z);                      \
    PLAIN(maskz_compress_epi##n, lane,                                                             \
          nth_set(i, LANES(lane)) < 0 ? 0 : a.lane[nth_set(i, LANES(lane))], k, a.z);              \
    PLAIN(mask_compress_epi##n, lane,                                                              \
          nth_set(i, LANES(lane)) < 0 ? c.lane[i] : a.lane[nth_set(i, LANES(lane))], c.z, k, a.z); \
    COMPARE("mask_compressstoreu_epi" #n, lane, got = c;                                           \
            _mm512_mask_compressstoreu_epi##n(&got, k, a.z),                                       \
            nth_set(i, LANES(lane)) < 0 ? c.lane[i] : a.lane[nth_set(i, LANES(lane))]);            \
    COMPARE("mask_storeu_epi" #n, lane, got = c;                                                   \
            _mm512_mask_storeu_epi##n(&got, k, a.z), (BIT ? a : c).lane[i]);                       \
    COMPARE("a masked load and store at a page's edge, epi" #n, lane,                              \
            _mm512_mask_storeu_epi##n(edge - 3 * n / 8, 7, a.z);                                   \
            got.z = _mm512_maskz_loadu_epi##n(7, edge - 3 * n / 8), i < 3 ? a.lane[i] : 0);        \
    MASK(cmplt_epu##n##_mask, lane, a.lane[i] < b.lane[i], a.z, b.z);                              \
    MASK(cmpge_epi##n##_mask, lane, a.s##lane[i] >= b.s##lane[i], a.z, b.z);                       \
    MASK(mask_cmpeq_epi##n##_mask, lane, BIT &&a.lane[i] == b.lane[i], k, a.z, b.z);               \
    MASK(test_epi##n##_mask, lane, (a.lane[i] & b.lane[i]) != 0, a.z, b.z);                        \
    MASK(testn_epi##n##_mask, lane, (a.lane[i] & b.lane[i]) == 0, a.z, b.z);                       \
    MASK(movepi##n##_mask, lane, a.s##lane[i] < 0, a.z)
#define SHIFTS(n, lane)                                                                            \
    CHECK(shrdv_epi##n, lane, JOIN(b.lane[i], a.lane[i], n) >> c.lane[i] % n, a.z, b.z, c.z);      \
    CHECK(shldv_epi##n, lane, JOIN(a.lane[i], b.lane[i], n) << c.lane[i] % n >> n, a.z, b.z, c.z); \
    MERGE(shrdi_epi##n, lane, JOIN(b.lane[i], a.lane[i], n) >> 5, a.z, b.z, 5);                    \
    MERGE(shldi_epi##n, lane, JOIN(a.lane[i], b.lane[i], n) << 5 >> n, a.z, b.z, 5);               \
    MERGE(sllv_epi##n, lane, c.lane[i] < n ? a.lane[i] << c.lane[i] : 0, a.z, c.z);                \
    MERGE(srlv_epi##n, lane, c.lane[i] < n ? a.lane[i] >> c.lane[i] : 0, a.z, c.z);                \
    MERGE(srav_epi##n, s##lane, a.s##lane[i] >> (c.lane[i] < n ? c.lane[i] : n - 1), a.z, c.z);    \
    MERGE(srl_epi##n, lane, c.q[2] < n ? a.lane[i] >> c.q[2] : 0, a.z, c.x[1]);                    \
    MERGE(sll_epi##n, lane, c.q[2] < n ? a.lane[i] << c.q[2] : 0, a.z, c.x[1]);                    \
    MERGE(srai_epi##n, s##lane, a.s##lane[i] >> 3, a.z, 3);                                        \
    MERGE(mullo_epi##n, lane, (uint64_t)a.lane[i] * b.lane[i], a.z, b.z)
#define WORDS(n, lane)                                                                             \
    MERGE(rol_epi##n, lane, a.lane[i] << 7 | a.lane[i] >> (n - 7), a.z, 7);                        \
    MERGE(rolv_epi##n, lane, JOIN(a.lane[i], a.lane[i], n) << c.lane[i] % n >> n, a.z, c.z);       \
    MERGE(rorv_epi##n, lane, JOIN(a.lane[i], a.lane[i], n) >> c.lane[i] % n, a.z, c.z);            \
    MERGE(popcnt_epi##n, lane, (unsigned)__builtin_popcountll(a.lane[i]), a.z);                    \
    MERGE(alignr_epi##n, lane, (i + 3 < LANES(lane) ? b : a).lane[(i + 3) % LANES(lane)], a.z,     \
          b.z, 3);                                                                                 \
    PLAIN(i##n##gather_epi##n, lane, b.lane[a.lane[i] % 8],                                        \
          _mm512_and_si512(a.z, _mm512_set1_epi##n(7)), &b, n / 8)
#define PAIRS(x, y) ((int64_t)x.sw[2 * i] * y.sw[2 * i] + x.sw[2 * i + 1] * y.sw[2 * i + 1])
#define BYTE_PAIR(j) (a.b[j] * b.sb[j] + a.b[j + 1] * b.sb[j + 1])

int main(void) {
    edge = (uint8_t *)mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) +
           4096;
    mprotect(edge, 4096, PROT_NONE);
    MERGE(gf2p8mul_epi8, b, product(a.b[i], b.b[i]), a.z, b.z);
    MERGE(gf2p8affine_epi64_epi8, b, affine(b.q[i / 8], a.b[i], 0x35), a.z, b.z, 0x35);
    MERGE(gf2p8affineinv_epi64_epi8, b, affine(b.q[i / 8], inverse(a.b[i]), 0x35), a.z, b.z, 0x35);
    HALVES(gf2p8mul_epi8, b, product(a.b[i], b.b[i]), a.y[h], b.y[h]);
    QUARTERS(gf2p8mul_epi8, b, product(a.b[i], b.b[i]), a.x[h], b.x[h]);
    HALVES(gf2p8affine_epi64_epi8, b, affine(b.q[i / 8], a.b[i], 0), a.y[h], b.y[h], 0);
    QUARTERS(gf2p8affine_epi64_epi8, b, affine(b.q[i / 8], a.b[i], 0), a.x[h], b.x[h], 0);
    QUARTERS(gf2p8affineinv_epi64_epi8, b, affine(b.q[i / 8], inverse(a.b[i]), 0), a.x[h], b.x[h],
             0);
    PLAIN(aesenc_epi128, b, mixed(i) ^ b.b[i], a.z, b.z);
    PLAIN(aesenclast_epi128, b, substituted(i, 0) ^ b.b[i], a.z, b.z);
    HALVES(aesenc_epi128, b, mixed(i) ^ b.b[i], a.y[h], b.y[h]);
    PLAIN(clmulepi64_epi128, q, carryless(a.q[i & 6], b.q[i & 6], i % 2), a.z, b.z, 0x00);
    PLAIN(clmulepi64_epi128, q, carryless(a.q[i | 1], b.q[i & 6], i % 2), a.z, b.z, 0x01);
    PLAIN(clmulepi64_epi128, q, carryless(a.q[i & 6], b.q[i | 1], i % 2), a.z, b.z, 0x10);
    PLAIN(clmulepi64_epi128, q, carryless(a.q[i | 1], b.q[i | 1], i % 2), a.z, b.z, 0x11);
    HALVES(clmulepi64_epi128, q, carryless(a.q[i | 1], b.q[i & 6], i % 2), a.y[h], b.y[h], 0x01);
    CHECK(ternarylogic_epi64, q, by_table(0x96, i), a.z, b.z, c.z, 0x96);
    CHECK(ternarylogic_epi64, q, by_table(0xD2, i), a.z, b.z, c.z, 0xD2);
    CHECK(ternarylogic_epi32, d, by_table(0xE8, i / 2) >> i % 2 * 32, a.z, b.z, c.z, 0xE8);
    CHECK(dpwssd_epi32, d, c.d[i] + PAIRS(a, b), c.z, a.z, b.z);
    CHECK(dpbusd_epi32, d, c.d[i] + BYTE_PAIR(4 * i) + BYTE_PAIR(4 * i + 2), c.z, a.z, b.z);
    MERGE(madd_epi16, d, PAIRS(a, b), a.z, b.z);
    MERGE(maddubs_epi16, w, clamp(BYTE_PAIR(2 * i), -32768, 32767), a.z, b.z);
    MERGE(mulhi_epu16, w, (uint32_t)a.w[i] * b.w[i] >> 16, a.z, b.z);
    MERGE(mulhi_epi16, w, a.sw[i] * b.sw[i] >> 16, a.z, b.z);
    MERGE(mulhrs_epi16, w, (a.sw[i] * b.sw[i] + 0x4000) >> 15, a.z, b.z);
    MERGE(mul_epu32, q, (uint64_t)a.d[2 * i] * b.d[2 * i], a.z, b.z);
    MERGE(packus_epi32, w, clamp((i & 4 ? b : a).sd[i / 8 * 4 + i % 4], 0, 65535), a.z, b.z);
    MERGE(packs_epi32, w, clamp((i & 4 ? b : a).sd[i / 8 * 4 + i % 4], -32768, 32767), a.z, b.z);
    MERGE(shuffle_epi8, b, b.b[i] & 128 ? 0 : a.b[i / 16 * 16 + b.b[i] % 16], a.z, b.z);
    MERGE(alignr_epi8, b, (i % 16 < 11 ? b : a).b[i / 16 * 16 + (i + 5) % 16], a.z, b.z, 5);
    MERGE(multishift_epi64_epi8, b, (uint8_t)(JOIN(b.q[i / 8], b.q[i / 8], 64) >> a.b[i] % 64), a.z,
          b.z);
    MERGE(shuffle_i64x2, q, (i < 4 ? a : b).q[(0x9C >> (i & 6) & 3) * 2 + i % 2], a.z, b.z, 0x9C);
    MERGE(broadcast_i32x4, d, a.d[i % 4], a.x[0]);
    MERGE(broadcast_i64x4, q, a.q[i % 4], a.y[0]);
    MERGE(cvtepu8_epi16, w, a.b[i], a.y[0]);
    MERGE(cvtepu16_epi32, d, a.w[i], a.y[0]);
    COMPARE("cvtepi32_epi16", w, got.y[0] = _mm512_cvtepi32_epi16(a.z);
            got.y[1] = _mm512_cvtepi32_epi16(b.z), (i < 16 ? a : b).d[i % 16]);
    COMPARE("cvtepi16_epi8", b, got.y[0] = _mm512_cvtepi16_epi8(a.z);
            got.y[1] = _mm512_cvtepi16_epi8(b.z), (i < 32 ? a : b).w[i % 32]);
    WIDTH(8, b);
    WIDTH(16, w);
    WIDTH(32, d);
    WIDTH(64, q);
    SHIFTS(16, w);
    SHIFTS(32, d);
    SHIFTS(64, q);
    WORDS(32, d);
    WORDS(64, q);
    return 0;
}
