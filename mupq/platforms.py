"""The platforms that images can be run on. How each is built is the Makefile's knowledge."""

from dataclasses import dataclass

from mupq.errors import UsageError, quote, suggestion


@dataclass(frozen=True)
class Platform:
    name: str
    emulator: str | None = None
    machine: tuple[str, ...] = ()
    has_large_ram: bool = False
    """Whether `RAM=large` gives an image more room than the usual layout."""
    cycles_source: str | None = None
    """What its timing model's cycles may be called."""
    products_per_cycle: int | None = None
    """The core's peak rate of 16-bit multiply-adds, which sets a kernel's floor."""


PLATFORMS = {
    platform.name: platform
    for platform in (
        Platform(
            "mps2-an386",
            "qemu-system-arm",
            ("-M", "mps2-an386"),
            has_large_ram=True,
            cycles_source="modelled",
            products_per_cycle=2,
        ),
        Platform(
            "virt-a72",
            "qemu-system-aarch64",
            ("-M", "virt", "-cpu", "cortex-a72", "-m", "512M"),
            cycles_source="estimated",
            products_per_cycle=4,
        ),
        Platform("host"),
    )
}
DEFAULT_PLATFORM = "mps2-an386"


def find_platform(name: str) -> Platform:
    if name not in PLATFORMS:
        raise UsageError(f"unknown platform {quote(name)}; {suggestion(name, PLATFORMS)}")
    return PLATFORMS[name]
