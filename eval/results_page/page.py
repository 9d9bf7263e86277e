"""The Markdown of docs/results.md. It holds nothing that does not come from the runs, so a test can check it."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from results_page.published import judge_findings
from results_page.rules import MARGIN, Ruling
from results_page.summaries import Ranking, rank
from toolcall_eval.comparing.pairing import answered, by_task, difference_on
from toolcall_eval.experiments.study import run_study
from toolcall_eval.jobs import load_job_results, summarise_jobs
from toolcall_eval.report.rendering import visible
from toolcall_eval.report.view import probes_of
from toolcall_eval.store.folder import JOBS_FILE
from toolcall_eval.store.info import RunInfo
from toolcall_eval.store.stored import REFERENCE_NOTE, Run

COMMAND = "python -m results_page docs/results.md"

INTRODUCTION = f"""\
# Reference results

How the recorded models score, on our tasks and on other people's. `toolcall report eval/results` writes a page with
every experiment, its charts and the failing sentences, and [the study](study.md) gives the methods. Brackets hold
counts and 95% intervals. Differences are paired. *Makers' rule* is
[how Needle's makers count](needle.md#the-makers-rule).

`{COMMAND}` writes this page from `eval/results/`."""

_DESTINATION = re.compile(r" --(?:out|runs-dir) \S+")
_DECISIVE = ("package", "engine", "engine_sha256", "weights_sha256", "revision")
CATALOG_SIZES = {"1 to 5": range(1, 6), "6 to 10": range(6, 11), "11 or more": range(11, sys.maxsize)}

COMPARISON = f"""\
The published study ran eleven experiments on Needle 2 (cactus-needle 2.0.5) with 470 tasks of its own. **Both the model
and the tasks differ here**, so a finding that changed may have changed with either. To run Needle 2 on our tasks:

```sh
toolcall run --model needle:2 --suite full
```

Each verdict is computed from our 95% interval by the rule beside it. Whatever a rule leaves open is *unclear*.

| Rule | Holds | Otherwise |
|---|---|---|
| fault ≥ x | The interval is above x, which is half the published rate | *Gone* if it is below x |
| level ≥ x, level ≤ x | The interval is on that side of x, a bound that we chose to stand for the study's words | *Reversed* if it is on the other side |
| effect > 0, effect < 0 | The interval is on that side of zero | *Reversed* if it is on the other side. *Gone* if it includes zero but not half the published effect |
| no fall, no rise | The interval includes or is beyond zero, and rules out such a change of {100 * MARGIN:.0f} points | *Reversed* if it shows any such change |
| observed | We saw the same. There is no interval | *Gone* or *reversed* if we did not |"""  # noqa: E501


def results_page(runs: Sequence[Run], outside: Sequence[Ranking] = ()) -> str:
    """`outside` are results on other people's tasks."""
    suites: dict[str, list[Run]] = {}
    for run in sorted(runs, key=lambda run: len(run.records)):
        if run.records:
            suites.setdefault(run.info.settings.suite or "own tasks", []).append(run)
    ours = [rank(f"`{suite}`", same) for suite, same in suites.items()]
    blocks = [
        INTRODUCTION,
        "## Our tasks",
        "They are model-written and model-labelled.",
        *_rankings(ours),
        *_jobs(runs),
    ]
    if outside:
        blocks += ["## Other people's tasks", "Only these figures are kept, and none of the rows.", *_rankings(outside)]
    needle = max((run for run in runs if _is_needle_3(run)), key=lambda run: len(run.records), default=None)
    if needle:
        rivals = (
            run for run in runs if run.name == "baseline" and run.info.settings.tasks == needle.info.settings.tasks
        )
        blocks += [
            *(block for baseline in rivals for block in _by_catalog_size(needle, baseline)),
            *_comparison(needle),
        ]
    infos = [*(run.info for run in runs), *(scores.info for ranking in outside for scores in ranking.scores)]
    return "\n\n".join([*blocks, *_provenance(infos, outside)]) + "\n"


def _is_needle_3(run: Run) -> bool:
    return run.name in ("needle", "needle:3")


def _short(model: str) -> str:
    return model.rpartition("/")[2]


def _rankings(rankings: Sequence[Ranking]) -> Iterator[str]:
    rows = [
        (
            "" if place else ranking.title,
            _short(one.info.name) + (f" ({one.errors} errors)" if one.errors else ""),
            *(rate if rate and rate.n else "" for rate in (one.accuracy, one.call_accuracy, one.no_call_accuracy)),
            one.makers_accuracy or "",
            ranking.leads[place].difference if place < len(ranking.leads) else "",
        )
        for ranking in rankings
        for place, one in enumerate(ranking.scores)
    ]
    yield _table(("Tasks", "Model", "Accuracy", "A call is due", "None is", "Makers' rule", "Lead over the next"), rows)


def _jobs(runs: Sequence[Run]) -> Iterator[str]:
    passed = [
        f"{_short(run.name)} {summarise_jobs(load_job_results(run.path)).passed}"
        for run in runs
        if run.path and (run.path / JOBS_FILE).exists() and run.info.settings.suite == "full"
    ]
    if passed:
        yield _text(f"Multi-step jobs passed: {', '.join(passed)}.")


def _by_catalog_size(needle: Run, baseline: Run) -> Iterator[str]:
    ours, floor = answered(by_task(needle)), answered(by_task(baseline))
    rows = []
    for label, sizes in CATALOG_SIZES.items():
        keys = [key for key in ours if key in floor and len(ours[key][0].task.tools) in sizes]
        right = [sum(side[key][0].verdict.right for key in keys) for side in (ours, floor)]
        rows.append((label, len(keys), *right, difference_on(keys, floor, ours)))
    yield "## Needle and the baseline, by catalog size"
    yield (
        "With more than five tools, Needle sees only the five that its engine picks. The rows hold different tasks "
        "(the first has all of `extraction`), so size is not all that changes between them."
    )
    yield _table(("Tools", "Tasks", "Needle right", "Baseline right", "Needle's lead"), rows)


def _comparison(run: Run) -> Iterator[str]:
    findings = judge_findings(run_study(run.records), probes_of(run))
    counts = Counter(finding.judgement.ruling for finding in findings)
    yield "## Needle 2 as published, beside Needle 3"
    yield COMPARISON
    yield f"Of {len(findings)} findings: {', '.join(f'{ruling} {counts[ruling]}' for ruling in get_args(Ruling))}."
    rows = [
        (one.experiment, one.published, one.judgement.ours, one.judgement.rule, one.judgement.ruling)
        for one in findings
    ]
    yield _table(("Experiment", "Needle 2, as published", "Needle 3, here", "Rule", "Verdict"), rows)


def _provenance(infos: Sequence[RunInfo], outside: Sequence[Ranking]) -> Iterator[str]:
    runs = sorted(_DESTINATION.sub("", info.command or "") for info in infos)
    commands = [*(ranking.made_by for ranking in outside), *runs]
    identities = {info.model: info.identity for info in infos}
    processors: dict[str, dict[str, None]] = {}
    for info in infos:
        where = " ".join(str(info.machine.get(key, "")) for key in ("cpu", "instruction_set")).strip()
        processors.setdefault(where or "not recorded", {})[
            f"{_short(info.name)} on {info.settings.suite or 'imports'}"
        ] = None
    usual = max(processors, key=lambda where: len(processors[where]), default="not recorded")
    others = "".join(f" For {', '.join(runs)}: {where}." for where, runs in processors.items() if where != usual)
    facts = [
        f"{model}: {key} {value}"
        for model, found in identities.items()
        for key, value in found.items()
        if key in _DECISIVE
    ]
    yield "## Provenance"
    yield f"[Answers differ between machines](needle.md#other-machines). The processor: {_text(f'{usual}.{others}')}"
    yield REFERENCE_NOTE
    for lines in (facts, commands):
        yield "\n".join(["```text", *map(visible, dict.fromkeys(filter(None, lines))), "```"])


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(_text(str(cell)) for cell in row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def _text(text: str) -> str:
    """One line in which nothing is markup, but for commands in backticks."""
    return re.sub(r"[\\|*\[\]]|<(?! )|(?<!\w)_", r"\\\g<0>", " ".join(visible(text).split()))
