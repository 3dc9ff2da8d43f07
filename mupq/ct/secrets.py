"""harness/ct/secrets.c, which runs the operations that handle secrets: its input and its canaries.

A canary is a function of that program which leaks an operation's secret output on purpose.
"""

from collections.abc import Sequence

from mupq.base.errors import Failure
from mupq.ct.checks import Finding, Note
from mupq.runners.job import Job, numbered_seed

PROGRAM = "secrets"
KERNEL_PROGRAM = "ct_kernels"
"""A family's optional program that gives its kernels crafted secrets."""
JOB = Job([(numbered_seed(0), bytes(range(59)))])
REMEDY = "take random bytes from randombytes(), as the suite's randombytes.h declares it"

_KEYPAIR = {"ct_canary_keypair": "key generation"}
_CANARIES = {
    "crypto_sign": _KEYPAIR,
    "crypto_kem": {**_KEYPAIR, "ct_canary_encaps": "encapsulation"},
}
_OWN_GENERATOR = Note(
    "static data that keeps changing was taken for the state of the scheme's own random generator, "
    "and so for a secret; a finding on a counter that is really public is harmless"
)


def without_canaries(primitive: str, findings: Sequence[Finding]) -> list[Finding]:
    canaries = _CANARIES[primitive]
    return [each for each in findings if each.function.partition(".")[0] not in canaries]


def judge(
    primitive: str, findings: Sequence[Finding], lines: Sequence[str]
) -> list[Finding | Note]:
    """The scheme's own findings in a run that printed `lines`. Each canary must be reported."""
    canaries = _CANARIES[primitive]
    reported = {each.function.partition(".")[0] for each in findings}
    own: list[Finding | Note] = [*without_canaries(primitive, findings)]
    notes: list[Finding | Note] = [_OWN_GENERATOR] if "static data is secret" in lines else []
    if blind := [operation for name, operation in canaries.items() if name not in reported]:
        problem = f"this check saw no secret in {' and '.join(blind)}; {REMEDY}"
        if not own:
            raise Failure(problem)
        notes.append(Note(problem))
    return own + notes if own else []
