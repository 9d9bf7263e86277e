"""Which step of answering fails most often?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from toolcall_eval.experiments.pairing import change_between
from toolcall_eval.experiments.request_kinds import plain
from toolcall_eval.experiments.selection import answered, failures, has_outcome, share
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Difference, Rate
from toolcall_metrics.records import Outcome

STEPS: dict[Outcome, str] = {
    "malformed": "Writing a readable call",
    "false_call": "Holding back when no call is right",
    "false_abstention": "Acting when a call is due",
    "wrong_tool": "Choosing the tool",
    "wrong_arguments": "Filling the arguments",
}


@dataclass(frozen=True, slots=True)
class FirstBreak:
    failures: dict[Outcome, Rate]
    """Each failing outcome's share of the answers, the commonest first."""
    clean_only: bool
    """Whether other tasks were left out."""
    lead: Difference
    """How far the commonest is ahead of the next."""


def deciding_answers(records: Sequence[Scored]) -> list[Scored]:
    """The clean tasks, if any failed. Variants nearly all need a call, so they would drown out the false calls."""
    clean = plain(records)
    return clean if failures(clean) else answered(records)


def first_break(records: Sequence[Scored]) -> FirstBreak | None:
    answers = deciding_answers(records)
    if not answers:
        return None
    rates = {outcome: share(answers, has_outcome(outcome)) for outcome in STEPS}
    order = sorted(rates, key=lambda outcome: -rates[outcome].count)
    lead = change_between(answers, has_outcome(order[1]), has_outcome(order[0]))
    return FirstBreak({outcome: rates[outcome] for outcome in order}, len(answers) < len(answered(records)), lead)
