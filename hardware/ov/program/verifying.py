"""Verification: the key's cells, each times its two variables, must add up to h."""

from hardware.microcode import controller
from hardware.microcode.controller import Object
from hardware.microcode.values import Value, zero
from hardware.ov.designs import SALT_BYTES, SEED_BYTES
from hardware.ov.program import hashing, keys, system
from hardware.ov.program.processor import (
    PORT,
    SCALAR,
    STREAM,
    TARGET,
    X_IS_OIL,
    Y_IS_OIL,
    Processor,
)

VARIABLES = (0, Y_IS_OIL, X_IS_OIL | Y_IS_OIL)
"""Those of A, B and C."""


def verify(p: Processor) -> Value:
    """Returns a value that is non-zero if the signature is valid."""
    d = p.design
    p.receive(Object.SIGNATURE, 0, p.at.vinegar, d.packed(d.v))
    p.receive(Object.SIGNATURE, d.packed(d.v), p.at.oil, d.cell_bytes)
    p.receive(Object.SIGNATURE, d.signature_bytes - SALT_BYTES, p.at.salt, SALT_BYTES)
    if d.streams_pk:
        _add_from_host(p)
    else:
        _add_from_memory(p)
    system.set_right(p, p.at.target)
    system.add_total(p)
    return system.eliminate(p, p.at.right, 1, 1)  # Only a cell of zeros has no pivot.


def _add(p: Processor, index: int, key_at: int | None = None) -> None:
    """total += the terms of matrix number `index`, from the key memory or else from the stream."""
    flags = VARIABLES[index]
    p.sweep_over(
        p.design.matrices[index],
        TARGET.TOTAL,
        is_streamed=key_at is None,
        scalar=SCALAR.PRODUCT,
        pad_to=p.at.total,
        key_at=key_at,
        flags=flags if key_at is None else keys.erases(p) + flags,
    )


def _add_from_host(p: Processor) -> None:
    hashing.absorb_message(p)
    hashing.finish_target(p)
    p.put(controller.PORT.COPIED)
    offset = 0
    for index, matrix in enumerate(p.design.matrices):
        with p.matrix_from_host(Object.PUBLIC_KEY, offset, matrix):
            _add(p, index)
        offset += matrix.cells * p.design.cell_bytes


def _add_from_memory(p: Processor) -> None:
    """A short key has only C there, and AES gives A and B."""
    d = p.design
    first_stored, offset = (2, SEED_BYTES) if d.has_short_pk else (0, 0)
    addresses, address = {}, 0
    with p.when(zero(keys.is_loaded(p))):
        if d.has_short_pk:
            p.receive(Object.PUBLIC_KEY, 0, p.at.seed, SEED_BYTES)
        for index, matrix in enumerate(d.matrices[first_stored:], first_stored):
            keys.receive_matrix(p, Object.PUBLIC_KEY, offset, matrix, address)
            addresses[index] = address
            offset += matrix.cells * d.cell_bytes
            address += matrix.groups(d.lanes)
        p.put(PORT.SWEPT)
    hashing.absorb_message(p)

    if d.has_short_pk:
        keys.key_aes(p)
    hashing.finish_target(p)
    position = 0
    for index, matrix in enumerate(d.matrices):
        if index not in addresses:
            p.stream(STREAM.AES, matrix.cells, position)
            position += matrix.cells * d.cell_bytes
        _add(p, index, addresses.get(index))
