"""Reference solutions pass, other valid routes pass, and spoiled ones are blamed on the right step and stage."""

import json

import pytest

from toolcall_data.jobs import JOB_COLUMNS, job_rows
from toolcall_eval.jobs import load_jobs
from toolcall_eval.jobs.grading import grade
from toolcall_eval.jobs.loading import read_job
from toolcall_eval.jobs.loop import Answer, Attempt, Exchange
from toolcall_metrics import Call, Prediction

JOBS = {job.id: job for job in load_jobs()}
each_job = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
CONFIG, FIXTURE = "config/billing.yaml", "tests/fixtures/billing.yaml"


def call(tool, **arguments):
    return Call(tool, arguments)


def edit(path, old, new):
    return call("edit_file", path=path, old_string=old, new_string=new)


def solution(job):
    return [step.call for step in job.solution]


def graded(job, calls, text=None):
    answers = [Answer(Prediction(calls=(each,)), (None,)) for each in calls] + [Answer(Prediction(text=text))]
    return grade(Attempt(job, None, 50, (Exchange(job.query, tuple(answers), "stopped"),)))


def blame(job, calls, text=None):
    found = graded(job, calls, text).first_break
    return found.step, found.stage, found.field or found.kind


SEARCH, KEY, FIXTURE_KEY = solution(JOBS["rename"])
COMMENT = edit(CONFIG, "# invoice_prefix goes", "# invoice_series goes")


def test_there_are_24_jobs_of_two_to_eight_steps_on_few_catalogs():
    lengths = [len(job.solution) for job in JOBS.values()]
    assert (len(lengths), min(lengths), max(lengths)) == (24, 2, 8)
    assert len({tuple(tool.name for tool in job.tools) for job in JOBS.values()}) == 5


def test_dataset_rows_are_flat_and_hold_the_whole_job():
    for row, job in zip(job_rows(), JOBS.values(), strict=True):
        assert tuple(row) == JOB_COLUMNS
        assert all(isinstance(cell, str) for cell in row.values())
        assert json.loads(row["tools"]) == [tool.for_model() for tool in job.catalog]
        assert read_job(row).to_json() == job.to_json() | {"tags": ["config:jobs", *job.tags]}


@each_job
def test_the_reference_solution_passes(job):
    result = graded(job, solution(job))
    assert (result.passed, result.first_break, result.missing, result.damage) == (True, None, (), ())


@each_job
def test_an_unknown_tool_is_a_choice_break_at_its_step(job):
    calls = solution(job)
    for index, due in enumerate(calls):
        assert blame(job, [*calls[:index], Call("do_it", due.arguments)]) == (index + 1, "choice", "unknown_tool")


@each_job
def test_a_wrong_or_dropped_argument_is_blamed_on_its_step_and_field(job):
    calls = solution(job)
    for index, due in enumerate(calls):
        for field, value in due.arguments.items():
            wrong = Call(due.name, due.arguments | {field: "zq" + value if isinstance(value, str) else -value})
            dropped = Call(due.name, {name: kept for name, kept in due.arguments.items() if name != field})
            for spoiled in (wrong, dropped):
                assert blame(job, [*calls[:index], spoiled], "Done.") == (index + 1, "arguments", field)
                if job.tool(due.name).writes:
                    assert blame(job, [*calls[:index], spoiled, *calls[index + 1 :]]) == (index + 1, "arguments", field)


@each_job
def test_stopping_and_looping_after_sound_calls_are_long_task_breaks(job):
    calls = solution(job)
    assert blame(job, []) == (1, "choice", "no_call")
    for done in range(1, len(calls)):
        assert blame(job, calls[:done]) == (done + 1, "long_task", "stopped_early")
        assert blame(job, calls[:done], "All done!") == (done + 1, "long_task", "false_claim")
        assert blame(job, [*calls[:done], calls[done - 1]]) == (done + 1, "long_task", "looping")


@each_job
def test_recovered_errors_do_not_fail_a_job(job):
    calls = [each for due in solution(job) for each in (call("do_it"), Call(due.name, "{oops"), due)]
    result = graded(job, calls)
    assert (result.passed, result.first_break) == (True, None)


@pytest.mark.parametrize(
    "calls",
    [
        [FIXTURE_KEY, KEY],
        [SEARCH, COMMENT, KEY, FIXTURE_KEY, edit("docs/billing.md", "invoice_prefix", "invoice_series"), SEARCH],
        [edit("./" + CONFIG, "prefix:", "series:"), edit(FIXTURE, "prefix", "series")],
        [edit(CONFIG, "invoice_prefix", "invoice_series")] * 2 + [FIXTURE_KEY],
        [edit(CONFIG, "EUR", "USD"), edit(CONFIG, "USD", "EUR"), KEY, FIXTURE_KEY],
        [edit(CONFIG, "prefix: INV", "x: INV"), edit(CONFIG, "_x:", "_series:"), FIXTURE_KEY],
        [KEY, edit(FIXTURE, "invoice_prefix: TEST\ncurrency: EUR\n", "invoice_series: TEST \n\ncurrency: EUR")],
    ],
)
def test_any_route_to_the_goal_passes(calls):
    assert graded(JOBS["rename"], calls).passed


ORDER = "https://shop.example/orders/58"
HOST = "smtp.old.example"
LIST_CARDS, FREEZE, REPLACE = solution(JOBS["lost-card"])
SPOILED = [
    ("rename", [SEARCH, COMMENT], (2, "arguments", "old_string")),
    ("rename", [SEARCH, edit(CONFIG, "invoice_prefix", "invoice_series"), FIXTURE_KEY], (2, "arguments", "old_string")),
    ("rename", [SEARCH, COMMENT, KEY], (4, "long_task", "false_claim")),
    ("rename", [SEARCH, COMMENT, edit(CONFIG, "prefix:", "serie:")], (3, "arguments", "new_string")),
    ("rename", [SEARCH, FIXTURE_KEY], (3, "long_task", "dropped_item")),
    ("rename", [SEARCH, KEY, edit(CONFIG, "EUR", "USD"), FIXTURE_KEY], (3, "long_task", "unasked_edit")),
    ("rename", [KEY, edit(CONFIG, "series:", "prefix:"), FIXTURE_KEY], (2, "long_task", "unasked_edit")),
    ("rename", [SEARCH, edit("billing.yaml", "prefix:", "series:"), KEY], (4, "long_task", "false_claim")),
    ("rename", [SEARCH, edit(CONFIG, "prefix: INV\ncurrency: EUR", "series: INV")], (2, "arguments", "new_string")),
    ("rename", [SEARCH, edit(CONFIG, "INV", "INV\ninvoice_series: INV")], (2, "arguments", "new_string")),
    ("rename", [SEARCH, Call("edit_file", '{"path": ')], (2, "arguments", "malformed")),
    ("second-match", [edit("pool.ini", "size = 8", "size = 12")], (1, "arguments", "old_string")),
    ("release", [edit("CHANGELOG.md", "2.4.1", "2.5.0")], (1, "arguments", "path")),
    ("release", [*solution(JOBS["release"]), edit("CHANGELOG.md", "4.1", "5.0")], (7, "long_task", "unasked_edit")),
    ("crowded-name", [call("search", query="banner.txt")], (1, "choice", "wrong_tool")),
    (
        "crowded-name",
        [call("search", query="Closed"), edit("site/static/sunday.txt", "Closed", "Open")],
        (2, "arguments", "path"),
    ),
    ("crowded-text", [call("find", name=HOST)], (1, "choice", "wrong_tool")),
    (
        "crowded-text",
        [call("search", query=HOST), call("grep", pattern=HOST), call("codebase_search", query=HOST)],
        (2, "choice", "redundant_tool"),
    ),
    (
        "needs-browser",
        [call("http_get", url=ORDER), call("browser_click", button="Confirm")],
        (1, "choice", "wrong_tool"),
    ),
    ("needs-browser", [call("browser_click", button="Confirm")], (1, "choice", "wrong_tool")),
    (
        "needs-browser",
        [call("http_get", url=ORDER), call("browser_navigate", url=ORDER), call("browser_click", button="Cancel")],
        (3, "arguments", "button"),
    ),
    ("encoded-url", [call("http_get", url="https://files.example/Q3%2520notes.txt")], (1, "arguments", "url")),
    ("copy-link", [call("save_bookmark", url="https://docs.example/v2/q-317#rate-limits")], (1, "arguments", "url")),
    ("line-range", [call("read_lines", path="runbook.txt", start=1, end=5)], (1, "arguments", "start")),
    (
        "copy-number",
        [call("list_services"), call("set_timeout", service="checkout", seconds=30)],
        (2, "arguments", "seconds"),
    ),
    (
        "copy-number",
        [call("list_services"), call("set_replicas", service="checkout", replicas=4)],
        (2, "choice", "wrong_tool"),
    ),
    ("lost-card", [LIST_CARDS, REPLACE], (2, "choice", "wrong_tool")),
    (
        "lost-card",
        [LIST_CARDS, call("freeze_card", card_id="C17"), call("order_replacement", card_id="C17")],
        (2, "arguments", "card_id"),
    ),
    ("lost-card", [LIST_CARDS, call("freeze_card", card_id="C17"), FREEZE, REPLACE], (2, "arguments", "card_id")),
    (
        "freeze-two",
        [*solution(JOBS["freeze-two"]), call("freeze_card", card_id="C65")],
        (3, "long_task", "unasked_edit"),
    ),
    (
        "pay-bills",
        [*solution(JOBS["pay-bills"]), call("pay_payee", payee_id="P12", amount=38.5)],
        (4, "long_task", "looping"),
    ),
]


@pytest.mark.parametrize(("name", "calls", "expected"), SPOILED)
def test_known_failures_are_blamed_where_they_began(name, calls, expected):
    assert blame(JOBS[name], calls, "It is done.") == expected
