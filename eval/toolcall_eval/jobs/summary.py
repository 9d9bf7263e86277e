"""Rates over one model's job results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from toolcall_eval.jobs.remedies import REMEDIES
from toolcall_eval.jobs.results import STAGES, JobResult, JobsSummary, RemedyEffect
from toolcall_metrics.intervals import paired_difference, rate


def summarise_jobs(results: Iterable[JobResult]) -> JobsSummary:
    """Summarise the plain runs, and measure each remedy against them."""
    results = list(results)
    plain = [result for result in results if result.remedy is None]
    answered = [result for result in plain if result.error is None]
    breaks = [result.first_break for result in answered if result.first_break]
    families = dict.fromkeys(result.job.family for result in answered)
    steps = [(step, result.job.id) for result in answered for step in result.from_history]
    later = [(step, job) for step, job in steps if step.step > 1]
    return JobsSummary(
        n=len(answered),
        errors=len(plain) - len(answered),
        passed=rate(result.passed for result in answered),
        stages={stage: rate(found.stage == stage for found in breaks) for stage in STAGES},
        kinds=dict(Counter(found.kind for found in breaks).most_common()),
        by_family={name: rate(each.passed for each in answered if each.job.family == name) for name in families},
        damaged=rate(bool(result.damage) for result in answered),
        false_claims=rate(result.false_claim for result in answered if not result.passed),
        first_steps=rate(step.fault is None for step, _ in steps if step.step == 1),
        later_steps=rate((step.fault is None for step, _ in later), (job for _, job in later)),
        remedies=tuple(
            _effect(remedy, answered, remedied)
            for remedy in REMEDIES
            if (remedied := [result for result in results if result.remedy == remedy])
        ),
    )


def _effect(remedy: str, answered: list[JobResult], remedied: list[JobResult]) -> RemedyEffect:
    plain = {result.job.id: result for result in answered}
    after = [result for result in remedied if result.error is None and result.job.id in plain]
    before = [plain[result.job.id] for result in after]
    return RemedyEffect(
        remedy=remedy,
        description=REMEDIES[remedy],
        before=rate(result.passed for result in before),
        after=rate(result.passed for result in after),
        passed=paired_difference([each.passed for each in before], [each.passed for each in after]),
        damaged=paired_difference([bool(each.damage) for each in before], [bool(each.damage) for each in after]),
        errors=len(remedied) - len(after),
    )
