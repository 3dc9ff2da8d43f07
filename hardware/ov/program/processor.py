"""What the program asks of the engine and of the stream of cells."""

from collections.abc import Iterator
from contextlib import contextmanager

from hardware.microcode import controller
from hardware.microcode.controller import END, Controller, Object
from hardware.microcode.numbers import Numbers
from hardware.microcode.values import Operand
from hardware.ov.designs import Design, Matrix
from hardware.ov.program.layout import Layout

PORT, STREAM, SHAPE, OWN, SHARED, SCALAR, TARGET = (
    Numbers("ov/ov_pkg.sv", prefix)
    for prefix in ("PORT", "STREAM", "SHAPE", "OWN", "SHARED", "SCALAR", "TARGET")
)
X_IS_OIL, Y_IS_OIL, REPLACES, ERASES = (1 << bit for bit in range(12, 16))
"""The flags of a sweep."""

PIECE_BYTES = 2**18 - 16
"""The longest request: whole blocks, in a length that fits an instruction."""


class Processor(Controller):
    """The engine and the stream take their work in order, and run on while the program does."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design, self.at = design, Layout(design)

    def sweep(
        self,
        end_row: Operand,
        columns: Operand,
        *,
        first_row: Operand | None = None,
        shape: int = SHAPE.RECTANGLE,
        own: int = OWN.NONE,
        shared: int = SHARED.NONE,
        scalar: int = SCALAR.ONE,
        target: int = TARGET.PAD,
        pad_from: Operand | None = None,
        pad_to: Operand | None = None,
        key_at: Operand | None = None,
        flags: Operand = 0,
    ) -> None:
        """hardware/ov/ov_pkg.sv defines the operands."""
        operands = (first_row, end_row, columns, pad_from, pad_to, key_at)
        for port, operand in enumerate(operands, PORT.FIRST_ROW):
            if operand is not None:
                self.put(port, operand)
        self.put(PORT.SWEEP, flags + (shape | own << 2 | shared << 4 | scalar << 6 | target << 9))

    def sweep_over(
        self,
        matrix: Matrix,
        target: int,
        *,
        is_streamed: bool = True,
        scalar: int = SCALAR.ONE,
        pad_to: Operand | None = None,
        key_at: Operand | None = None,
        flags: Operand = 0,
    ) -> None:
        """Visit each cell of a matrix, which comes from the stream or else lies at `key_at`."""
        self.sweep(
            matrix.rows,
            matrix.columns,
            shape=SHAPE.TRIANGLE if matrix.is_triangle else SHAPE.RECTANGLE,
            own=OWN.NONE if is_streamed else OWN.KEY,
            shared=SHARED.STREAM if is_streamed else SHARED.NONE,
            scalar=scalar,
            target=target,
            pad_to=pad_to,
            key_at=key_at,
            flags=flags,
        )

    def stream(
        self, kind: int, cells: Operand, position: Operand = 0, step: int | None = None
    ) -> None:
        """hardware/ov/cell_walker.sv defines the operands. By default the cells are adjacent."""
        self.put(PORT.POSITION, position)
        self.put(PORT.STEP, step or self.design.cell_bytes)
        self.put(PORT.CELLS, cells)
        self.put(PORT.STREAM, kind)

    def copy_to_core(self, source: int, length: int, sink: int = END.CORE) -> None:
        """The last word closes the copy."""
        self.copy(source, sink, length - 1, closes=True)

    def stream_from_host(self, what: Object, offset: int, length: int) -> None:
        """Feed a run of words, whose sweep has been started."""
        for start in range(0, length, PIECE_BYTES):
            self.request(what, offset + start, min(PIECE_BYTES, length - start))
            if start + PIECE_BYTES < length:
                self.serve(END.HOST, END.CORE)
            else:
                self.copy_to_core(END.HOST, length - start)
                self.get(controller.PORT.COPIED)

    @contextmanager
    def matrix_from_host(self, what: Object, offset: int, matrix: Matrix) -> Iterator[None]:
        """Stream the matrix at this offset of a key into the sweep that the block starts."""
        self.stream(STREAM.WORDS, matrix.cells)
        yield
        self.stream_from_host(what, offset, matrix.cells * self.design.cell_bytes)

    def output(self, what: Object, offset: Operand, length: Operand) -> None:
        """Give the host the cells of a sweep with TARGET.OUTPUT, which has been started."""
        pieces = [(offset, length)]
        if isinstance(length, int):
            starts = range(0, length, PIECE_BYTES)
            pieces = [(offset + start, min(PIECE_BYTES, length - start)) for start in starts]
        for start, size in pieces:
            self.request(what, start, size, is_output=True)
            self.serve(END.CORE, END.HOST)

    def clear_pad(self) -> None:
        """In sweeps of 128 columns, which its counters can hold."""
        step = 128 // self.design.lanes
        for start in range(0, self.at.pad_depth, step):
            groups = min(step, self.at.pad_depth - start)
            self.sweep(1, groups * self.design.lanes, pad_to=start, flags=REPLACES)

    def erase(self, start: int, groups: int) -> None:
        """Clear groups of the key memory."""
        row = 128 // self.design.lanes
        whole, rest = divmod(groups, row)
        for rows, length, at in ((whole, row, start), (1, rest, start + whole * row)):
            if rows and length:
                columns = length * self.design.lanes
                self.sweep(rows, columns, target=TARGET.NONE, key_at=at, flags=ERASES)
