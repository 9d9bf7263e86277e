"""Whether the same query gets the same answer, in one process and in others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from toolcall_eval.probes.elsewhere import Visit
from toolcall_eval.probes.questions import QUERIES, Signature, signature
from toolcall_metrics import Prediction


@dataclass(frozen=True, slots=True)
class Variant:
    """One distinct answer, and how often it came."""

    signature: Signature
    serial: int
    elsewhere: int


@dataclass(frozen=True, slots=True)
class Repeated:
    query: str
    variants: tuple[Variant, ...]

    @property
    def answers(self) -> int:
        return sum(variant.serial + variant.elsewhere for variant in self.variants)

    @property
    def distinct_calls(self) -> int:
        return len({variant.signature.calls for variant in self.variants})


@dataclass(frozen=True, slots=True)
class Determinism:
    claimed: bool
    """What the model declares, and what caching relies on."""
    queries: tuple[Repeated, ...]
    errors: int
    processes: int
    """How many other processes answered."""
    processes_note: str | None
    """Why some or all of them did not."""

    @property
    def compared(self) -> tuple[Repeated, ...]:
        """The queries that were answered more than once."""
        return tuple(query for query in self.queries if query.answers > 1)

    @property
    def answers(self) -> int:
        return sum(query.answers for query in self.compared)

    @property
    def signatures(self) -> int:
        return sum(len(query.variants) for query in self.compared)

    @property
    def deterministic(self) -> bool | None:
        return self.signatures == len(self.compared) if self.compared else None

    @property
    def repeats_add_information(self) -> bool | None:
        """Whether calls changed. A score does not move if only the confidence or the wording does."""
        return any(query.distinct_calls > 1 for query in self.compared) if self.compared else None


def determinism(claimed: bool, rounds: Sequence[Sequence[Prediction]], visits: Sequence[Visit]) -> Determinism:
    """Compare rounds of answers to `QUERIES` from this process with those of other processes."""
    others = [visit.answers for visit in visits if any(answer.error is None for answer in visit.answers)]
    queries = []
    for place, query in enumerate(QUERIES):
        here = Counter(signature(answers[place]) for answers in rounds)
        there = Counter(signature(answers[place]) for answers in others)
        variants = tuple(Variant(key, here[key], there[key]) for key in here + there if key is not None)
        queries.append(Repeated(query, variants))
    errors = sum(answer.error is not None for answers in [*rounds, *others] for answer in answers)
    note = None
    if len(others) < len(visits):
        note = next((visit.failure for visit in visits if visit.failure), "every request there ended in an error")
    return Determinism(claimed, tuple(queries), errors, len(others), note)
