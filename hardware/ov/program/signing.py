"""Signing. Each attempt builds the system K * z = r from the vinegar u, and tries to solve it."""

from hardware.microcode.assembler import Label
from hardware.microcode.controller import Object
from hardware.microcode.values import equal, zero
from hardware.ov.designs import SALT_BYTES, SECRET_BYTES
from hardware.ov.program import hashing, keys, system
from hardware.ov.program.processor import (
    ERASES,
    OWN,
    PORT,
    REPLACES,
    SCALAR,
    SHARED,
    STREAM,
    TARGET,
    Y_IS_OIL,
    Processor,
)

ATTEMPTS = 256


def sign(p: Processor, failed: Label) -> None:
    d, attempt, solved = p.design, p.register("attempt"), Label()
    p.receive(Object.RANDOM, 0, p.at.salt, SALT_BYTES)
    with p.when(zero(keys.is_loaded(p))):
        p.receive(Object.SECRET_KEY, 0, p.at.secret, SECRET_BYTES)
        if not d.has_short_sk:
            keys.receive_w(p)
            p.put(PORT.SWEPT)
    hashing.absorb_message(p)
    p.assign(attempt, 0)

    again = p.place()
    hashing.finish_vinegar(p, attempt)
    if d.has_short_sk:
        _build_from_seed(p)
    elif d.streams_sk:
        _build_from_host(p)
    else:
        _build_from_memory(p)
    system.set_right(p, p.at.target)
    system.add_total(p)
    p.jump(solved, zero(system.eliminate(p, 0, d.m, (p.at.right + 1) * d.lanes)))
    p.assign(attempt, attempt + 1)
    p.jump(failed, equal(attempt, ATTEMPTS))
    p.clear_pad()
    hashing.absorb_message_again(p)
    p.jump(again)

    p.place(solved)
    _output_signature(p)


def _hash_target(p: Processor) -> None:
    hashing.absorb_message_again(p)
    hashing.finish_target(p)


def _build_from_memory(p: Processor) -> None:
    """K, and the total r - h. Unless the key is kept or reused, reading it erases it."""
    d, erases = p.design, keys.erases(p)
    a, g, _ = d.matrices
    a_at, offset = p.at.after_w, SECRET_BYTES + d.w_bytes
    g_at = a_at + a.groups(d.lanes)
    with p.when(zero(keys.is_loaded(p))):
        keys.receive_matrix(p, Object.SECRET_KEY, offset, a, a_at)
        keys.receive_matrix(p, Object.SECRET_KEY, offset + a.cells * d.cell_bytes, g, g_at)
    p.sweep_over(
        g, TARGET.PAD, is_streamed=False, scalar=SCALAR.ROW, pad_to=0, key_at=g_at, flags=erases
    )
    _hash_target(p)
    p.sweep_over(
        a,
        TARGET.TOTAL,
        is_streamed=False,
        scalar=SCALAR.PRODUCT,
        pad_to=p.at.total,
        key_at=a_at,
        flags=erases,
    )
    p.subtract(keys.is_loaded(p), ERASES, erases)  # For the next attempt: 0 if it was erased.


def _build_from_host(p: Processor) -> None:
    """The same, while A and G pass through the port."""
    d = p.design
    a, g, _ = d.matrices
    offset = SECRET_BYTES + d.w_bytes
    _hash_target(p)
    for matrix, target, scalar, to in (
        (a, TARGET.TOTAL, SCALAR.PRODUCT, p.at.total),
        (g, TARGET.PAD, SCALAR.ROW, 0),
    ):
        with p.matrix_from_host(Object.SECRET_KEY, offset, matrix):
            p.sweep_over(matrix, target, scalar=scalar, pad_to=to)
        offset += matrix.cells * d.cell_bytes


def _build_from_seed(p: Processor) -> None:
    """The same in one pass over A and B, and without G.

    Let F = A * u and S = F + A^T * u. Then r - h = u * F, and K = u * B + S * W.
    """
    d, s_at = p.design, p.at.after_w
    a, b, _ = d.matrices
    with p.when(zero(p.register("attempt"))):
        keys.expand_secret(p)
    p.stream(STREAM.AES, a.cells)
    p.sweep_over(a, TARGET.BOTH, scalar=SCALAR.ROW, pad_to=0, key_at=s_at)
    _hash_target(p)
    p.stream(STREAM.AES, b.cells, a.cells * d.cell_bytes)
    p.sweep(
        1,
        d.v,
        own=OWN.PAD,
        scalar=SCALAR.COLUMN,
        target=TARGET.TOTAL,
        pad_from=0,
        pad_to=p.at.total,
    )
    p.sweep(1, d.v, own=OWN.PAD, target=TARGET.KEY, key_at=s_at)
    p.sweep_over(b, TARGET.PAD, scalar=SCALAR.ROW, pad_to=0, flags=REPLACES)

    # The engine shares only cells of the pad, so S passes through what is left of that.
    at_a_time = (p.at.total - p.at.spare) * d.lanes
    for start in range(0, d.v, at_a_time):
        end, group = min(start + at_a_time, d.v), start // d.lanes
        flags = REPLACES | ERASES
        p.sweep(1, end - start, own=OWN.KEY, pad_to=p.at.spare, key_at=s_at + group, flags=flags)
        p.sweep(
            end,
            d.m,
            first_row=start,
            shared=SHARED.PAD,
            scalar=SCALAR.W,
            pad_from=p.at.spare - group,
            pad_to=0,
        )


def _output_signature(p: Processor) -> None:
    """u + W * z in two cells that overlap, then z and the salt."""
    d = p.design
    p.sweep(1, d.m, scalar=SCALAR.SOLUTION, target=TARGET.OIL, pad_from=p.at.right)
    for w_at, offset in zip(p.at.w, (0, d.packed(d.v - d.m)), strict=True):
        system.set_right(p, p.at.vinegar + offset)
        p.sweep(
            1,
            d.m,
            own=OWN.KEY,
            scalar=SCALAR.COLUMN,
            target=TARGET.TOTAL,
            pad_to=p.at.total,
            key_at=w_at,
            flags=(ERASES if d.has_short_sk else keys.erases(p)) + (Y_IS_OIL | REPLACES),
        )
        system.add_total(p)
        p.sweep(1, 1, shared=SHARED.PAD, target=TARGET.OUTPUT, pad_from=p.at.right)
        p.output(Object.SIGNATURE, offset, d.cell_bytes)
    p.transmit(Object.SIGNATURE, d.packed(d.v), p.at.oil, d.cell_bytes)
    p.transmit(Object.SIGNATURE, d.signature_bytes - SALT_BYTES, p.at.salt, SALT_BYTES)
