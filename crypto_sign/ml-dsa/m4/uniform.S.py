"""Prints the samplers of A for the Cortex-M4. The contracts are in ../opt/uniform.h and
../small/narrow.h.

    size_t take_coefficients(uint64_t *state, size_t done, poly *a);
    size_t take_products(uint64_t *state, size_t done, poly *w, const poly *v);
    size_t take_narrow_products(uint64_t *state, size_t done, narrow_poly *w, const poly *v);

The state is public, and w and v are secret. Each function uses 36 bytes of stack.

One pass undoes the state's bit interleaving (see common/m4/keccakf1600_lanes.S), cuts out the
candidates and uses them, so a block never reaches memory as bytes. Three lanes hold eight
candidates. A lane is only brought as far as halfwords, since each candidate lies within two.
"""

from collections.abc import Callable

from asmgen import thumb
from asmgen.emitter import emit, include, label, phase
from asmgen.thumb import WORD

Q = 8380417
N = 256
BLOCK_BYTES = 168
CANDIDATES = BLOCK_BYTES // 3

REGISTERS = {
    "state": "r0",
    "done": "r1",
    "stop": "r1",  # where the cursor stands after 256 coefficients
    "w": "r2",
    "v": "r3",
    "t": "r4",  # a candidate
    "q": "r5",
    "even": "r6",
    "odd": "r7",
    "carried": "r8",  # the last halfword of the lane before
    "state_end": "r9",
    "q_inverse": "r10",  # -q^-1 mod 2^32
    "low": "r11",
    "sum": "r12",
    "factor": "lr",
}


def load_lane() -> None:
    """Leaves the lane's halfwords 0 and 2 in `even`, and 1 and 3 in `odd`."""
    emit("ldrd even, odd, [state], #8")
    for width, mask in ((1, 0xAAAAAAAA), (2, 0xCCCCCCCC), (4, 0xF0F0F0F0), (8, 0xFF00FF00)):
        emit(f"eor.w t, even, odd, lsl #{width}")
        emit(f"and.w t, t, #{mask:#x}")
        emit("eor.w even, even, t")
        emit(f"eor.w odd, odd, t, lsr #{width}")


# How to join halfword h of a lane with the next, for h from -1 to 2.
JOIN = {
    -1: "pkhbt t, carried, even, lsl #16",
    0: "pkhbt t, even, odd, lsl #16",
    1: "pkhbt t, odd, even",
    2: "pkhtb t, odd, even, asr #16",
}


def eight_candidates(use: Callable[[], None], before: Callable[[], None]) -> None:
    lanes = 0
    for byte in range(0, 24, 3):
        before()
        if byte + 3 > 8 * lanes:
            if byte < 8 * lanes:
                emit("lsr.w carried, odd, #16")
            load_lane()
            lanes += 1
        emit(JOIN[byte // 2 - 4 * (lanes - 1)])
        emit(f"ubfx t, t, #{8 * (byte % 2)}, #23")
        use()


def store() -> None:
    emit("cmp.n t, q")
    emit("it lo")
    emit("strlo.w t, [w], #4")


def skip_if_rejected() -> None:
    emit("cmp.n t, q")
    emit("bhs.n 8f")


def add_product() -> None:
    """Montgomery's reduction leaves `low` at zero, ready for the next product."""
    skip_if_rejected()
    emit("ldr.w factor, [v], #4")
    emit("ldr.w sum, [w]")
    emit("smlal low, sum, t, factor")
    emit("mul factor, low, q_inverse")
    emit("smlal low, sum, factor, q")
    emit("str.w sum, [w], #4")
    label("8")


def add_narrow_product() -> None:
    """The sum x has |x| < 2^23 + 0.52q, and x - q floor(x / 2^23) then has 24 signed bits."""
    skip_if_rejected()
    emit("ldr.w factor, [v], #4")
    emit("ldrh.w sum, [w]")
    emit("ldrsb.w low, [w, #2]")
    emit("orr.w sum, sum, low, lsl #16")
    emit("smull low, factor, t, factor")
    emit("mul t, low, q_inverse")
    emit("smlal low, factor, t, q")
    emit("add.w sum, sum, factor")
    emit("asr.w t, sum, #23")
    emit("mls sum, t, q, sum")
    emit("strh sum, [w], #3")
    emit("asr.w sum, sum, #16")
    emit("strb sum, [w, #-1]")
    label("8")


def block_loop(use: Callable[[], None], before: Callable[[], None]) -> None:
    label("1")
    eight_candidates(use, before)
    emit("cmp.w state, state_end")
    emit("bne.w 1b")


def sampler(name: str, use: Callable[[], None], w_bytes: int = WORD) -> None:
    cursor = "w" if use is store else "v"

    def leave_if_full() -> None:
        emit(f"cmp.w {cursor}, stop")
        emit("beq.w 3f")

    with thumb.function(name, REGISTERS):
        emit(thumb.SAVE)
        thumb.load_address("q", hex(Q))
        emit(f"add.w state_end, state, #{BLOCK_BYTES}")
        emit(f"add.w t, {cursor}, #{N * WORD}")
        emit(f"mov.w factor, #{w_bytes}")
        emit("mla w, done, factor, w")
        if cursor == "v":
            emit("add.w v, v, done, lsl #2")
            thumb.load_address("q_inverse", hex(-pow(Q, -1, 2**32) % 2**32))
            emit("mov.w low, #0")
        emit(f"cmp.w done, #{N - CANDIDATES}")
        emit("mov.w stop, t")
        emit("bhi.w 2f")
        phase("There is room for a whole block.")
        block_loop(use, lambda: None)
        emit("b.w 3f")
        phase("The polynomial may fill up within this block.")
        label("2")
        block_loop(use, leave_if_full)
        label("3")
        emit(f"sub.w t, stop, {cursor}")
        emit("lsr.w t, t, #2")
        emit(f"rsb r0, t, #{N}")
        emit(thumb.RESTORE_AND_RETURN)


include("uniform.h")
print("#ifdef MLDSA_SMALL")
include("narrow.h")
sampler("take_narrow_products", add_narrow_product, w_bytes=3)
print("#endif")
sampler("take_coefficients", store)
sampler("take_products", add_product)
