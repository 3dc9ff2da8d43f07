"""Which of the selected implementations an ACVP file is run on."""

from collections.abc import Sequence
from dataclasses import replace

from mupq.base.errors import UsageError
from mupq.base.text import counted
from mupq.targets.selection import Target
from mupq.vectors.acvp.cases import Call, Case, VectorSet
from mupq.vectors.known_answers import listing


def targets_of_vectors(targets: Sequence[Target], vectors: VectorSet, named: bool) -> list[Target]:
    """If the user `named` the targets they all stay, and those without a test show as skipped."""
    served = [each for each in targets if vectors.tests_for(each.implementation)]
    if not served:
        sets = listing(list(dict.fromkeys(group.parameter_set for group in vectors.groups)))
        raise UsageError(
            f"{vectors.source} holds no test for the chosen schemes, only for {sets}; "
            "a scheme's folder must be named after its set"
        )
    # A set is too slow to run unasked because of its signing, and never for its verifying.
    tests = [test for group in vectors.groups for test in group.tests]
    is_cheap = all(test.call is Call.VERIFY for test in tests if isinstance(test, Case))
    return [replace(each, named=each.named or is_cheap) for each in (targets if named else served)]


def unserved(targets: Sequence[Target], vectors: VectorSet) -> str | None:
    """Names the tests that none of these targets is given."""
    groups = [
        group
        for group in vectors.groups
        if not any(group.is_for(each.implementation) for each in targets)
    ]
    if not groups:
        return None
    count = counted(sum(len(group.tests) for group in groups), "test")
    sets = listing(list(dict.fromkeys(group.parameter_set for group in groups)))
    return f"{count} of {vectors.source}, since no scheme is selected for {sets}"
