"""How keys reach the engine: from the host, or expanded from their seeds."""

from hardware.microcode import controller
from hardware.microcode.controller import END, Object, routine
from hardware.microcode.values import Value
from hardware.ov.designs import SECRET_BYTES, SEED_BYTES, Matrix
from hardware.ov.program.processor import STREAM, TARGET, Processor


def erases(p: Processor) -> Value:
    """A register with the flag ERASES, or 0 if the key is to be kept or is being reused."""
    return p.register("erases")


def is_loaded(p: Processor) -> Value:
    """A register that is non-zero if the key need not be asked for."""
    return p.register("is loaded")


def key_aes(p: Processor) -> None:
    """From the public seed."""
    p.put(controller.PORT.FROM, p.at.seed)
    p.copy_to_core(END.MEMORY, SEED_BYTES, END.CORE_HASH)
    p.put(controller.PORT.COPIED)


def _start_half_of_w(p: Processor, half: int, position: int) -> int:
    """Let the engine take one cell from each column of W. Returns the bytes that they span."""
    d = p.design
    p.stream(STREAM.WORDS, d.m, position, step=d.packed(d.v))
    p.sweep_over(Matrix(1, d.m, is_triangle=False), TARGET.KEY, key_at=p.at.w[half])
    return position + d.w_bytes - d.packed(d.v - d.m)


def receive_w(p: Processor) -> None:
    for half, start in enumerate((0, p.design.packed(p.design.v - p.design.m))):
        p.stream_from_host(Object.SECRET_KEY, SECRET_BYTES + start, _start_half_of_w(p, half, 0))


def start_w(p: Processor) -> None:
    """Derive the public seed from the secret. The sponge's next bytes are W."""
    p.hash((p.at.secret, SECRET_BYTES))
    p.squeeze(p.at.seed, SEED_BYTES)


@routine
def expand_secret(p: Processor) -> None:
    """Derive the key of AES and W."""
    start_w(p)
    key_aes(p)
    p.copy_to_core(END.SPONGE, _start_half_of_w(p, 0, 0))
    start_w(p)
    skipped_blocks, position = divmod(p.design.packed(p.design.v - p.design.m), 16)
    p.squeeze(p.at.target, 16 * skipped_blocks)
    p.copy_to_core(END.SPONGE, _start_half_of_w(p, 1, position))


def receive_matrix(p: Processor, what: Object, offset: int, matrix: Matrix, key_at: int) -> None:
    with p.matrix_from_host(what, offset, matrix):
        p.sweep_over(matrix, TARGET.KEY, key_at=key_at)
