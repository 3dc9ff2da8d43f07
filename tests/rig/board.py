"""A board: the emulated core, its bus, and the passing of time.

The core runs in slices of instructions. Within one, time moves only by a cycle for each access
to a register; at its end time catches up. Slices shrink after a change of clock and end exactly
at each wrap of SysTick, so time is fine where it matters and good to LONGEST_SLICE elsewhere.
"""

import ctypes
import random
import re
import struct

import unicorn
from unicorn import arm_const as arm

from .chips import BOARDS
from .core import Dwt, Mpu, SystemControl, SysTick
from .flash import ORIGIN
from .peripheral import FAULTS, Violation, require

SHORTEST_SLICE, LONGEST_SLICE = 4, 20_000
PAGE = 4096
WFI = b"\x30\xbf"
IDLE_LOOP = re.compile(rb"(\x30\xbf)*[\xfc\xfd]\xe7")  # further WFIs, then a branch back to one
# Handlers return to this address in ST's boot ROM, where the emulator stops.
HANDLER_RETURN = 0x1FFF0000
SYSTICK = 15
OLD_FLASH = bytes.fromhex("0df0ad0b")


class Board:
    """`faults` are names from FAULTS. `dual_bank` is the L4R5's DBANK; `seed` feeds the RNG."""

    def __init__(self, name, faults=(), dual_bank=True, seed=0):
        self.faults = {faults} if isinstance(faults, str) else set(faults)
        if unknown := self.faults - set(FAULTS):
            raise ValueError(f"unknown faults {sorted(unknown)}; choose from {sorted(FAULTS)}")
        self.name, self.wiring = name, BOARDS[name]
        self.dual_bank, self.seed = dual_bank, seed
        self.cpu = None

    def load(self, image):
        """Flash a raw image and reset. As with a flasher, pages beyond it keep their old bytes."""
        size = self.wiring.flash_bytes
        if len(image) > size:
            raise ValueError(f"an image of {len(image)} bytes exceeds {size} bytes of flash")
        content = self.read(ORIGIN, size) if self.cpu else OLD_FLASH * (size // 4)
        self.image_bytes = len(image)
        padded = bytes(image) + b"\xff" * (-len(image) % (PAGE if self.dual_bank else 2 * PAGE))
        self._power_on(padded + content[len(padded) :])
        return self

    def reset(self):
        self._power_on(self.read(ORIGIN, self.wiring.flash_bytes))

    def run(self, on_byte=None, limit=100_000_000):
        """Run until the firmware idles (True) or for `limit` instructions (False); resumable.

        `on_byte` gets each byte of the console as a number. `output` and `lines` keep them all.
        """
        self._on_byte = on_byte
        end = self.instructions + limit
        while not self.idle and self.instructions < end:
            self._run_slice(end - self.instructions)
        return self.idle

    def read(self, address, size):
        return bytes(self.cpu.mem_read(address, size))

    @property
    def lines(self):
        return self.output.decode(errors="replace").splitlines()

    def settings(self):
        """What the firmware has made of clocks and console."""
        return {
            "source": self.rcc.source,
            "sysclk": self.rcc.sysclk,
            "hclk": self.rcc.hclk,
            "pclk1": self.rcc.pclk(1),
            "pclk2": self.rcc.pclk(2),
            "flash_acr": self.flash.r["ACR"],
            "brr": self.console.r["BRR"],
            "baud": self.console.baud(),
            "rng_clock": self.rng and self.rcc.rng_hertz(),
        }

    # For the peripherals.

    def add(self, peripheral):
        self.peripherals[peripheral.name] = peripheral
        for register, offset in peripheral.offsets.items():
            self._registers[peripheral.base + offset] = peripheral, register
        return peripheral

    def receive(self, byte):
        self.output.append(byte)
        if self._on_byte:
            self._on_byte(byte)

    @property
    def seconds(self):
        seconds, cycles = self._epoch
        return seconds + (self.cycles - cycles) / self.rcc.hclk

    def restart_seconds(self):
        """Call this before HCLK changes."""
        self._epoch = self.seconds, self.cycles

    def look_closely(self):
        self._slice = SHORTEST_SLICE

    def spend(self, seconds):
        """Let time pass in which the firmware would only have polled."""
        self.skip(round(seconds * self.rcc.hclk))

    def skip(self, cycles):
        """Let cycles pass without instructions; the core still runs through each wrap."""
        self._owed += cycles
        wrap = self.systick.next_wrap()
        room = self._owed if wrap is None else max(wrap - self.run_up - self._slice_end, 0)
        paid = min(self._owed, room)
        self._owed -= paid
        self.cycles += paid
        self._slice_end += paid

    def _power_on(self, flash):
        self.output = bytearray()
        self.idle = False
        self.cycles = self.instructions = self.timer_reads = 0
        self.run_up = 64
        """How many cycles before a wrap skipped time stops."""
        self._slice, self._slice_end, self._owed, self._polled = SHORTEST_SLICE, 0, 0, 0
        self._epoch = 0.0, 0
        self._on_byte = None
        self.peripherals, self._registers = {}, {}
        self.rng = None
        self.wiring.fit(self)
        self.console = self.peripherals[self.wiring.console]
        self.systick, self.scb = self.add(SysTick(self)), self.add(SystemControl(self))
        self.add(Dwt(self))
        self.add(Mpu(self))

        self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self._map_memory(flash)
        self.cpu.hook_add(unicorn.UC_HOOK_MEM_UNMAPPED, self._refuse)
        self.cpu.hook_add(unicorn.UC_HOOK_MEM_WRITE_PROT, self._store_to_flash)
        stack, self._pc = struct.unpack_from("<II", flash)
        require(self._pc & 1, "vector table", f"the reset vector {self._pc:#010x} is not Thumb")
        self.cpu.reg_write(arm.UC_ARM_REG_SP, stack)

    def _map_memory(self, flash):
        read_only = unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC
        self.cpu.mem_map(ORIGIN, len(flash), read_only)
        self.cpu.mem_write(ORIGIN, flash)
        self.cpu.mem_map(HANDLER_RETURN, PAGE, unicorn.UC_PROT_EXEC)
        self._ram = {}
        for start, size in self.wiring.ram.items():
            self._ram[start] = ctypes.create_string_buffer(random.Random(start).randbytes(size))
            self.cpu.mem_map_ptr(start, size, unicorn.UC_PROT_ALL, self._ram[start])
        if self.wiring.ram_alias:
            alias, original, size = self.wiring.ram_alias
            place = ctypes.addressof(self._ram[0x20000000]) + original - 0x20000000
            self.cpu.mem_map_ptr(alias, size, unicorn.UC_PROT_ALL, place)
        for page in {address & -PAGE for address in self._registers}:
            self.cpu.mmio_map(page, PAGE, self._read, page, self._write, page)

    def _find(self, address, size):
        if self.cycles + 1 < self._slice_end:
            self.cycles += 1
        if address not in self._registers:
            raise Violation("unknown address", f"no register is modelled at {address:#010x}")
        peripheral, register = self._registers[address]
        if size != 4 and register not in ("DR", "TDR"):
            raise Violation("word access", f"{peripheral.name}_{register} gets {size} bytes")
        return peripheral, register

    def _read(self, cpu, offset, size, page):
        peripheral, register = self._find(page + offset, size)
        return peripheral.read(register)

    def _write(self, cpu, offset, size, value, page):
        peripheral, register = self._find(page + offset, size)
        self._polled = 0
        peripheral.write(register, value & 0xFFFFFFFF)

    def _refuse(self, cpu, access, address, size, value, _):
        raise Violation("unknown address", f"nothing is at {address:#010x}")

    def _store_to_flash(self, cpu, access, address, size, value, _):
        self.flash.store(address, size, value & 0xFFFFFFFF)
        return True

    def _execute(self, start, count):
        try:
            self.cpu.emu_start(start | 1, HANDLER_RETURN, count=count)
        except (Violation, unicorn.UcError) as error:
            violation = error if isinstance(error, Violation) else Violation("core fault", error)
            violation.add_note(f"near pc {self.cpu.reg_read(arm.UC_ARM_REG_PC):#010x}")
            violation.add_note(f"the console ends with {bytes(self.output[-200:])}")
            raise violation from None
        return self.cpu.reg_read(arm.UC_ARM_REG_PC)

    def _run_slice(self, most):
        systick = self.systick
        count = min(self._slice, most)
        self._slice = min(self._slice + self._slice // 8 + 1, LONGEST_SLICE)
        if systick.pending:
            count = 1  # masked: take it as soon as the mask falls
        elif (wrap := systick.next_wrap()) is not None:
            count = min(count, wrap - self.cycles)
        self._slice_end, self.timer_reads = self.cycles + count, 0
        self._pc = self._execute(self._pc, count)
        self.cycles = self._slice_end
        self.instructions += count

        systick.update()
        self.rcc.settle()
        if systick.pending and not self.cpu.reg_read(arm.UC_ARM_REG_PRIMASK):
            systick.pending = False
            self._interrupt(SYSTICK)
        if self.read(self._pc - 2, 2) == WFI:
            self._sleep()
        self._hurry(count)

    def _hurry(self, count):
        """Speed time up, by degrees, while the firmware does nothing but watch a timer."""
        if self.timer_reads * 100 < count:
            self._polled = 0 if count > 100 else self._polled
        elif not self._owed:
            self._polled += count
            if self._polled > 5000:
                self._owed, self._slice = self._polled // 8, 100
                self._polled += self._owed
        if self._owed:
            self.skip(0)

    def _sleep(self):
        endless = IDLE_LOOP.match(self.read(self._pc, 8))
        if not endless and self.read(self._pc - 3, 1)[0] >= 0xE8:
            return  # the second half of a 32-bit instruction, which only looks like WFI
        wrap = self.systick.next_wrap()
        if endless or not (wrap and self.systick.bit("CSR", 1)):
            self.flash.check_at_end()
            self.idle = True
        elif not self.systick.pending:
            self.cycles = self._slice_end = wrap - 1

    def _interrupt(self, number):
        """Run a handler to its end, below a frame that dirties the stack as the core's does."""
        context = self.cpu.context_save()
        saves_fpu = self.scb.bit("FPCCR", 31) and self.cpu.reg_read(arm.UC_ARM_REG_CONTROL) & 4
        frame = self.cpu.reg_read(arm.UC_ARM_REG_SP) - (104 if saves_fpu else 32) & ~7
        names = ("R0", "R1", "R2", "R3", "R12", "LR", "PC", "XPSR")
        words = [self.cpu.reg_read(getattr(arm, "UC_ARM_REG_" + name)) for name in names]
        self.cpu.mem_write(frame, struct.pack("<8I", *words))
        self.cpu.reg_write(arm.UC_ARM_REG_SP, frame)
        self.cpu.reg_write(arm.UC_ARM_REG_LR, HANDLER_RETURN | 1)
        handler = int.from_bytes(self.read(self.scb.vector_address(number), 4), "little")
        returned = self._execute(handler, LONGEST_SLICE) == HANDLER_RETURN
        detail = f"handler {number} does not return; the console ends {bytes(self.output[-80:])}"
        require(returned, "vector table", detail)
        self.cpu.context_restore(context)
