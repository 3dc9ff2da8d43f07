"""What is measured of an implementation on the Cortex-M4. Every number is in bytes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Interface:
    """The sizes that api.h states."""

    public_key: int
    secret_key: int
    output: int
    """A signature or a ciphertext."""
    shared_secret: int
    """0 for a signature scheme."""
    sink_key: int
    """The secret key's size if key generation can write it to a sink; otherwise 0."""


@dataclass(frozen=True)
class Linked:
    """What an image takes before it runs."""

    static: int
    flash: int


@dataclass(frozen=True)
class Operation:
    """Static data and flash are those of an image that links this operation alone."""

    stack: int
    heap: int
    static: int
    flash: int


@dataclass(frozen=True)
class Footprint:
    compiler: str
    interface: Interface
    speed_image: Linked
    operations: dict[str, Operation]
