"""Does the answer survive a change of wording?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from toolcall_eval.experiments.answer_keys import calls_key, tools_key
from toolcall_eval.experiments.selection import answered, by_tag, failures, grouped, is_right, share
from toolcall_metrics import Prediction, Scored
from toolcall_metrics.intervals import Rate, clustered_rate, rate, rate_of


@dataclass(frozen=True, slots=True)
class Intent:
    """Agreement is the share of wordings that got the intent's commonest answer, right or wrong."""

    name: str
    accuracy: Rate
    tool_agreement: Rate
    argument_agreement: Rate
    failing_wordings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Paraphrase:
    accuracy: Rate
    tool_agreement: Rate
    argument_agreement: Rate
    always_right: Rate
    """Intents that were right in every wording."""
    depends_on_wording: Rate
    """Intents that were right in some wordings and wrong in others."""
    intents: tuple[Intent, ...]
    by_wording: dict[str, Rate]
    failures: tuple[Scored, ...] = field(repr=False)


def paraphrase(records: Iterable[Scored]) -> Paraphrase | None:
    """Over the `paraphrase` config, and a user's own tasks that share an `intent`. The worst come first."""
    groups = {
        name: group
        for name, group in grouped(answered(records), _intent).items()
        if len({record.task.query for record in group}) > 1
    }
    if not groups:
        return None
    intents = sorted(
        (_summarise(name, group) for name, group in groups.items()),
        key=lambda intent: (intent.accuracy.value, intent.argument_agreement.value, intent.name),
    )
    members = [record for group in groups.values() for record in group]
    sizes = [intent.accuracy.n for intent in intents]
    wordings = {name: share(group, is_right) for name, group in by_tag(members, "wording").items()}
    nearly_right_first = [record for intent in reversed(intents) for record in groups[intent.name]]
    return Paraphrase(
        accuracy=share(members, is_right),
        tool_agreement=clustered_rate([intent.tool_agreement.count for intent in intents], sizes),
        argument_agreement=clustered_rate([intent.argument_agreement.count for intent in intents], sizes),
        always_right=rate(intent.accuracy.count == intent.accuracy.n for intent in intents),
        depends_on_wording=rate(0 < intent.accuracy.count < intent.accuracy.n for intent in intents),
        intents=tuple(intents),
        by_wording=dict(sorted(wordings.items(), key=lambda item: (item[1].value, item[0]))),
        failures=failures(nearly_right_first),
    )


def _intent(record: Scored) -> str | None:
    task = record.task
    return task.intent if task.tag("wording") or not (task.tag("config") or task.parent) else None


def _summarise(name: str, group: Sequence[Scored]) -> Intent:
    failing = dict.fromkeys(record.task.tag("wording") or record.task.id for record in failures(group))
    accuracy = rate(map(is_right, group), (record.task.id for record in group))
    return Intent(name, accuracy, _agreement(group, tools_key), _agreement(group, calls_key), tuple(failing))


def _agreement(group: Sequence[Scored], key: Callable[[Prediction], Hashable]) -> Rate:
    return rate_of(max(Counter(key(record.prediction) for record in group).values()), len(group))
