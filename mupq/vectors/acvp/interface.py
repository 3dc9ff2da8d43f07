"""Which tests a scheme's api.h can express, and in what form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from mupq.vectors.acvp.cases import Call, Case, Form, LeftOut

_KEY_CHECKS = (Call.CHECK_PUBLIC_KEY, Call.CHECK_SECRET_KEY)
_FORMS = {
    Form.PREHASH: "pre-hashing",
    Form.INTERNAL: "the internal interface",
    Form.EXTERNAL_MU: "an external mu",
}


@dataclass(frozen=True)
class Interface:
    lengths: Mapping[str, int]
    """Of the inputs whose length no call takes, so that the scheme cannot see a wrong one."""
    whole_standard: bool
    """Whether it has the calls of the project's own families, which take their random bytes."""
    contexts: bool
    external_mu: bool

    def wrong_length(self, case: Case) -> str | None:
        for name, value in case.inputs.items():
            if len(value) != self.lengths.get(name, len(value)):
                noun = name.replace("_", " ")
                return f"the {noun} has {len(value)} bytes, and api.h says {self.lengths[name]}"
        return None

    def express(self, case: Case) -> Case | LeftOut:
        """The test as this interface takes it."""
        if case.form is Form.EXTERNAL_MU and not self.external_mu:
            return _lacking(case, _FORMS[case.form])
        if self.whole_standard:
            return (
                replace(case, inputs={**case.inputs, "random": b""}) if case.deterministic else case
            )
        if case.call in _KEY_CHECKS:
            return _lacking(case, "checking a key")
        pure = _as_pure(case)
        if pure is None or (pure.inputs.get("context") and not self.contexts):
            return _lacking(case, _FORMS.get(case.form, "a context"))
        return pure


def _lacking(case: Case, what: str) -> LeftOut:
    return LeftOut(case.number, f"api.h has no call for {what}")


def _as_pure(case: Case) -> Case | None:
    """A pure signature is the internal one of 0 || len(context) || context || message. So an
    internal test is a pure one if its message happens to have that shape."""
    if case.form is not Form.INTERNAL:
        return case if case.form is Form.PURE else None
    whole = case.inputs["message"]
    if len(whole) < 2 or whole[0] != 0 or len(whole) < (end := 2 + whole[1]):
        return None
    inputs = {**case.inputs, "context": whole[2:end], "message": whole[end:]}
    return replace(case, form=Form.PURE, inputs=inputs)
