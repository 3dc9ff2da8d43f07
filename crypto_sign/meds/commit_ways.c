/* commit_rounds for a -parhash set, in place of commit.c, on any backend whose common code permutes
 * several Keccak states at once. Each state, or "way", hashes the commitment of another round. The
 * rounds take turns to pack a group of rows, and then all ways absorb those bytes together. */
#include "commit.h"
#include "keccak_ways.h"

#define FIXED_ROWS 2 /* the rows that every commitment starts with */

_Static_assert(MEDS_VERSION == MEDS_2024, "the fixed rows are those of the 2024 version");
_Static_assert(MEDS_S == 2, "a round's code must outlast the calls for later rounds");
_Static_assert(MEDS_T % KECCAK_WAYS == 0, "every way has a round");
_Static_assert((MEDS_K - FIXED_ROWS) % MEDS_MAP_ROWS != 1, "a mix of one row");

typedef struct {
    matrix a, b, l_inv;
    const code *g;
    packer packer;
    uint8_t packed[MEDS_PACKED_BYTES(MEDS_MAP_ROWS * MEDS_TAIL + PACK_GROUP)];
} __attribute__((aligned(__alignof__(map)))) way;

typedef struct {
    map w;
    way ways[KECCAK_WAYS];
    shake_ways sponges;
    struct { /* how every commitment stands after its fixed rows */
        shake_ways sponges;
        packer packer;
    } fixed;
    round_input input;
    uint8_t digests[KECCAK_WAYS][MEDS_DIGEST_BYTES];
} batch;

static void absorb_fixed_rows(batch *s) {
    uint8_t *const packed = s->ways[0].packed;

    packer_init(&s->fixed.packer, NULL, packed);
    for (size_t j = 0; j < FIXED_ROWS; j++) {
        fixed_row_tail(packer_space(&s->fixed.packer), j);
        packer_push(&s->fixed.packer, MEDS_TAIL);
    }
    shake_ways_init(&s->fixed.sponges, SHAKE256_RATE);
    shake_ways_absorb(&s->fixed.sponges, packed, 0, (size_t)(s->fixed.packer.out - packed));
}

static int begin_rounds(batch *s, round_plan *plan, size_t first) {
    for (size_t i = 0; i < KECCAK_WAYS; i++) {
        way *const own = &s->ways[i];

        plan->next(plan, first + i, &s->input);
        if (!round_begin(&s->w, plan, first + i, &s->input)) {
            return 0;
        }
        own->a = s->w.a;
        own->b = s->w.b;
        own->l_inv = s->w.l_inv;
        own->g = s->input.g;
        own->packer = s->fixed.packer;
    }
    return 1;
}

/* Returns the number of bytes that it leaves in own->packed, which is the same for every way. */
static size_t pack_group(way *own, map_work *work, size_t first) {
    const size_t count = MEDS_K - first < MEDS_MAP_ROWS ? MEDS_K - first : MEDS_MAP_ROWS;

    own->packer.out = own->packed;
    map_mix(work, &own->l_inv, first, count, own->g);
    for (size_t i = 0; i < count; i++) {
        map_apply(packer_space(&own->packer) - MEDS_K, work, i, &own->a, &own->b);
        packer_push(&own->packer, MEDS_TAIL);
    }
    if (first + count == MEDS_K) {
        packer_finish(&own->packer);
    }
    return (size_t)(own->packer.out - own->packed);
}

static void hash_commitments(batch *s) {
    s->sponges = s->fixed.sponges;
    for (size_t first = FIXED_ROWS; first < MEDS_K; first += MEDS_MAP_ROWS) {
        size_t bytes = 0;
        for (size_t i = 0; i < KECCAK_WAYS; i++) {
            bytes = pack_group(&s->ways[i], &s->w.rows, first);
        }
        shake_ways_absorb(&s->sponges, (uint8_t *)s->ways + offsetof(way, packed), sizeof(way),
                          bytes);
    }
    shake_ways_finalize(&s->sponges);
    shake_ways_squeeze((uint8_t *)s->digests, MEDS_DIGEST_BYTES, MEDS_DIGEST_BYTES, &s->sponges);
}

int commit_rounds(shake256incctx *hash, round_plan *plan) {
    batch s;
    int ok = 1;

    absorb_fixed_rows(&s);
    for (size_t first = 0; ok && first < plan->rounds; first += KECCAK_WAYS) {
        ok = begin_rounds(&s, plan, first);
        if (ok) {
            hash_commitments(&s);
            shake256_inc_absorb(hash, (const uint8_t *)s.digests, sizeof s.digests);
        }
    }
    ct_wipe(&s, sizeof s);
    wipe_callee_stack();
    return ok;
}
