"""What do typos and speech recognition break: the choice of tool, free text, or constrained fields?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from toolcall_eval.experiments.pairing import Change, Changes, Pair, broken, by_intent, change, changes, with_parents
from toolcall_eval.experiments.selection import answered, by_tag, failures, has_outcome, is_right, share
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Rate, paired_difference, rate
from toolcall_metrics.records import FIELD_KINDS, FieldKind

NOISES = {"typo": "Typos", "speech": "Synthetic speech noise", "asr": "Real transcripts"}


@dataclass(frozen=True, slots=True)
class NoiseKind:
    name: str
    label: str
    accuracy: Rate
    """Over every noisy task, whether or not its parent is in the run."""
    changes: Changes
    by_field_kind: dict[FieldKind, Change]


@dataclass(frozen=True, slots=True)
class Noise:
    overall: NoiseKind
    kinds: tuple[NoiseKind, ...]
    real_against_synthetic: Change
    """Accuracy from synthetic speech noise to real transcripts, over the parents that have both."""
    failures: tuple[Scored, ...] = field(repr=False)


def noise(records: Sequence[Scored]) -> Noise | None:
    """Over the tasks tagged `noise:KIND`, each paired with its clean parent."""
    groups = by_tag(answered(records), "noise")
    if not groups:
        return None
    noisy = [record for group in groups.values() for record in group]
    pairs = with_parents(noisy, records)

    def describe(name: str, label: str, group: list[Scored], own: list[Pair]) -> NoiseKind:
        fields = {kind: _field_change(own, kind) for kind in FIELD_KINDS}
        return NoiseKind(name, label, share(group, is_right), changes(own), fields)

    paired: dict[str | None, list[Pair]] = defaultdict(list)
    for pair in pairs:
        paired[pair[1].task.tag("noise")].append(pair)
    return Noise(
        overall=describe("all", "All noise", noisy, pairs),
        kinds=tuple(describe(name, NOISES.get(name, name), group, paired[name]) for name, group in groups.items()),
        real_against_synthetic=change(by_intent(groups.get("speech", []), groups.get("asr", [])), is_right),
        failures=broken(pairs) if pairs else failures(noisy),
    )


def _field_change(pairs: Sequence[Pair], kind: FieldKind) -> Change:
    """Over pairs whose tool was right on both sides. A field that a verdict does not list was rightly left out."""
    called = has_outcome("correct", "wrong_arguments")
    before, after, clusters = [], [], []
    for clean, noisy in pairs:
        if called(clean) and called(noisy):
            first, second = _right_fields(clean, kind), _right_fields(noisy, kind)
            for key in first | second:
                before.append(first.get(key, True))
                after.append(second.get(key, True))
                clusters.append(noisy.task.cluster)
    return Change(rate(before, clusters), rate(after, clusters), paired_difference(before, after, clusters))


def _right_fields(record: Scored, kind: FieldKind) -> dict[tuple[str, str], bool]:
    right: dict[tuple[str, str], bool] = {}
    for leaf in record.verdict.fields:
        if leaf.kind == kind:
            right[leaf.tool, leaf.path] = right.get((leaf.tool, leaf.path), True) and leaf.error is None
    return right
