"""Print Keccak-f[1600] (FIPS 202, section 3) for the Cortex-A72, without SHA-3 instructions.

    void KeccakF1600_StatePermute(uint64_t *state);

The state is secret; no branch or address depends on it, and it is never put on the stack, of which
112 bytes are used. No vector register is used.
"""

from keccak_rounds import assembly_file
from keccak_scalar import FRAME, RESTORE, SAVE, permute


def main() -> None:
    body = [f"sub sp, sp, #{FRAME}", *SAVE, *permute(), *RESTORE, f"add sp, sp, #{FRAME}"]
    print(assembly_file("KeccakF1600_StatePermute", body))


if __name__ == "__main__":
    main()
