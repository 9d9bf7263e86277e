"""What happens when the request was written by another model?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from toolcall_eval.experiments.pairing import Change, Changes, Pair, broken, change, changes, with_parents
from toolcall_eval.experiments.selection import answered, by_tag, failures, has_outcome, is_right, share
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Rate


@dataclass(frozen=True, slots=True)
class Style:
    name: str
    accuracy: Rate
    """Over every task in this style, whether or not its parent is in the run."""
    changes: Changes
    false_abstentions: Change
    kept: Rate
    """Still right, of those whose parent was right. This is the study's measure, and it can only show harm."""
    abstained_of_kept: Rate
    """False abstentions, of those whose parent was right."""


@dataclass(frozen=True, slots=True)
class AiPhrasing:
    overall: Style
    styles: tuple[Style, ...]
    """The most harmful first."""
    failures: tuple[Scored, ...] = field(repr=False)


def ai_phrasing(records: Sequence[Scored]) -> AiPhrasing | None:
    """Over the tasks tagged `style:NAME`, each paired with its clean parent."""
    groups = by_tag(answered(records), "style")
    if not groups:
        return None
    styled = [record for group in groups.values() for record in group]
    pairs = with_parents(styled, records)
    paired: dict[str | None, list[Pair]] = defaultdict(list)
    for pair in pairs:
        paired[pair[1].task.tag("style")].append(pair)
    styles = sorted(
        (_describe(name, group, paired[name]) for name, group in groups.items()),
        key=lambda style: (style.changes.accuracy.difference.value or 0, style.accuracy.value, style.name),
    )
    failed = broken(pair for style in styles for pair in paired[style.name]) if pairs else failures(styled)
    return AiPhrasing(_describe("all styles", styled, pairs), tuple(styles), failed)


def _describe(name: str, group: Sequence[Scored], pairs: Sequence[Pair]) -> Style:
    abstained = has_outcome("false_abstention")
    of_right_parents = [variant for parent, variant in pairs if parent.verdict.right]
    return Style(
        name=name,
        accuracy=share(group, is_right),
        changes=changes(pairs),
        false_abstentions=change(pairs, abstained),
        kept=share(of_right_parents, is_right),
        abstained_of_kept=share(of_right_parents, abstained),
    )
