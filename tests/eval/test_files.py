import csv
import datetime
import io
import json
import re
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import yaml

import toolcall_data
from toolcall_eval.files import iter_predictions, iter_tasks, load_tasks, load_tools, read_document, save_tasks, source
from toolcall_metrics import Call, GoldCall, InputError, Prediction, Task, Tool
from toolcall_metrics.rows import tool_to_row

TOOLS = (
    Tool("water", "Water, gently.", {"type": "object", "properties": {"litres": {"type": "number"}}}, "low"),
    Tool("note", "Café note.", {"type": "object", "properties": {"text": {"type": "string"}}}, "high"),
)
WATER, NOTE = {"name": "water", "arguments": {"litres": 2.5}}, {"name": "note", "arguments": {"text": "07:30"}}
TASK_ROWS = [
    {"id": "007", "query": 'Water; "2,5" litres, café', "gold": [WATER]},
    {"id": "b", "query": "Note this:\n07:30", "gold": [NOTE]},
    {"id": "c", "query": "None", "gold": []},
]
TASKS = [Task(row["id"], row["query"], TOOLS, tuple(GoldCall(**call) for call in row["gold"])) for row in TASK_ROWS]
PREDICTION_ROWS = [
    {"id": "007", "calls": [WATER], "confidence": 0.85},
    {"id": "b", "calls": [NOTE]},
    {"id": "c", "error": "timed out"},
]
PREDICTIONS = [
    Prediction("007", (Call(**WATER),), 0.85),
    Prediction("b", (Call(**NOTE),)),
    Prediction("c", error="timed out"),
]
GOOD = '{"id": "a", "query": "q", "gold": []}\n'


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def grid(rows, dump=json.dumps, header=str):
    keys = list(dict.fromkeys(key for row in rows for key in row))
    cells = [
        [dump(row[key]) if isinstance(row.get(key), (list, dict)) else row.get(key) for key in keys] for row in rows
    ]
    return [[header(key) for key in keys], *cells]


def delimited(cells, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(cells)
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def parquet(table):
    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(table), data)
    return data.getvalue()


def columns(cells):
    return {name: list(values) for name, *values in zip(*cells, strict=True)}


def untidy(rows):
    header, *cells = grid(rows, header=lambda key: f" {key.title()} ")
    return [["Name of the export"], [], [None, *header], [], *([None, *row, None] for row in cells), [None] * 4]


VARIANTS = {
    "plain.jsonl": lines,
    "bom-crlf-blank.jsonl": lambda rows: "\ufeff" + lines(rows).replace("\n", "\r\n\r\n"),
    "utf16.jsonl": lambda rows: lines(rows).encode("utf-16"),
    "lines.json": lines,
    "lines.txt": lines,
    "list.json": lambda rows: json.dumps(rows, indent=2),
    "list.jsonl": json.dumps,
    "jq.json": lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows),
    "plain.yaml": lambda rows: yaml.safe_dump(rows).replace("'07:30'", "07:30"),
    "plain.csv": lambda rows: delimited(grid(rows)),
    "excel.csv": lambda rows: "\ufeffsep=;\r\n" + delimited(grid(rows, header=str.upper), ";", "\r\n"),
    "cp1252.csv": lambda rows: delimited(grid(rows)).encode("cp1252"),
    "unicode.txt": lambda rows: delimited(grid(rows), "\t").encode("utf-16"),
    "untidy.csv": lambda rows: delimited(untidy(rows)),
    "joined.csv": lambda rows: delimited([*grid(rows)[:2], grid(rows)[0], *grid(rows)[2:]]),
    "pandas.csv": lambda rows: delimited(grid(rows, dump=repr)),
    "plain.xlsx": lambda rows: workbook(Notes=[["Read me"]], Data=grid(rows)),
    "untidy.xlsx": lambda rows: workbook(Data=untidy(rows)),
    "text.parquet": lambda rows: parquet(columns(grid(rows))),
    "nested.parquet": lambda rows: parquet(columns(grid(rows, dump=lambda value: value))),
}


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def predictions_in(path):
    return [prediction for _, prediction in iter_predictions(path)]


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_gives_the_clean_result(name, file):
    assert load_tasks(file(name, VARIANTS[name](TASK_ROWS)), TOOLS) == TASKS
    assert predictions_in(file(name, VARIANTS[name](PREDICTION_ROWS))) == PREDICTIONS
    assert load_tools(file(name, VARIANTS[name]([tool_to_row(tool) for tool in TOOLS]))) == TOOLS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.jsonl", "", "t.jsonl: the file is empty"),
        ("t.json", "[]", "no tasks"),
        ("t.csv", "id,query,gold\n", "no tasks"),
        ("t.jsonl", GOOD + "\n" + GOOD, "line 3: duplicate id 'a', first used on line 1"),
        ("t.jsonl", GOOD + GOOD[:20], "line 2: invalid JSON"),
        ("t.jsonl", GOOD[:-2] + "\n" + GOOD, "line 1: invalid JSON"),
        ("t.jsonl", GOOD + "5\n", "line 2: each of the tasks must be an object"),
        ("t.jsonl", GOOD + "[" * 100_000, "line 2: .* nested too deeply"),
        ("t.jsonl", GOOD.encode() + "é\n".encode() + b"\xe9\n", "line 3: this line is not UTF-8"),
        ("t.jsonl", '{"prompt": "q", "gold": []}', "no `query`; it has 'prompt', 'gold'"),
        ("t.jsonl", '{"query": " ", "gold": []}', "`query` is empty"),
        ("t.jsonl", '{"query": "q", "gold": [], "gold": []}', "the key 'gold' twice"),
        ("t.jsonl", '{"query": "q", "gold": [], "accept": {"a": [1]}}', "`accept` belongs inside a gold call"),
        ("t.jsonl", '{"query": "q", "gold": [], "catalog": "core_11"}', "line 1: .*core_11"),
        ("t.json", '[\n{"query": "q", "gold": []},\n{"query": "q", "gold": [{"name": "x"}]}]', "line 3: .*calls 'x'"),
        ("t.json", '{"tasks": [\n{"query": "q", "gold": []},\n\n{"query": "q"}]}', "line 4: .*no `gold`"),
        ("t.json", "[\n{'query': 'q'}]", "line 2: .*double quotes"),
        ("t.yaml", "tasks:\n- query: q\n  gold: []\n- query: q\n  gold:\n", "line 4: .*no `gold`"),
        ("t.csv", 'query,gold\n"a\nb",[]\nq,\n', "line 4: .*no `gold`"),
        ("t.csv", "gold,query\n[],Water it, please\n", "line 2: the row has 3 cells"),
        ("t.csv", 'gold,query\n[],"Water\n[],it\n', "line 2: invalid CSV"),
        ("t.csv", "query,gold,Gold\nq,[],[]\n", "two columns are named `gold`"),
        ("t.csv", "prompt,answer\nq,[]\n", "no header row with a column named `query`"),
        ("t.xlsx", b"PK\x03\x04 and no more", "can't be read as an xlsx"),
        ("t.xls", b"\xd0\xcf\x11\xe0....", "save it as .xlsx or CSV"),
        ("t.parquet", b"PAR1 and no more", "can't be read as Parquet"),
        ("t.bin", b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_task_file_is_refused_with_line_and_cause(name, content, message, file):
    with pytest.raises(InputError, match=message) as caught:
        load_tasks(file(name, content), TOOLS)
    assert name in str(caught.value)


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.json: No such file"):
        load_tools(tmp_path / "gone.json")
    with pytest.raises(InputError, match="a folder"):
        load_tools(tmp_path)


def test_a_workbook_is_not_guessed_at(file):
    with pytest.raises(InputError, match="'Old', 'New' all hold tasks"):
        load_tasks(file("t.xlsx", workbook(Old=grid(TASK_ROWS), New=grid(TASK_ROWS))), TOOLS)
    assert load_tasks(file("t.xlsx", workbook(Old=grid(TASK_ROWS[:1]), Tasks=grid(TASK_ROWS))), TOOLS) == TASKS
    with pytest.raises(InputError, match="row 2: `id` has been turned into a date"):
        load_tasks(file("t.xlsx", workbook(A=[["id", "query", "gold"], [datetime.date(2026, 3, 1), "q", "[]"]])), TOOLS)


def test_files_past_the_limits_are_refused(file):
    with pytest.raises(InputError, match="line 2: the line is longer than the limit of 32 MB"):
        load_tasks(file("t.jsonl", GOOD + "x" * (source.MAX_LINE + 1)), TOOLS)
    bomb = file("t.xlsx", b"")
    with zipfile.ZipFile(bomb, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "x")
        archive.filelist[0].file_size = source.MAX_DOCUMENT + 1
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        load_tasks(bomb, TOOLS)


@pytest.mark.parametrize("written", ["0.85", "0,85", "85%", "85,0 %", "85\u00a0%", ",85", "8,5E-01"])
def test_confidence_as_spreadsheets_write_it(written, file):
    (prediction,) = predictions_in(file("p.csv", f"id;calls;confidence;error\na;[];{written};NA\n"))
    assert (prediction.confidence, prediction.error) == (0.85, None)


@pytest.mark.parametrize(
    "row", ["a,[],85,", "a,[],NaN,", "a,[],120%,", "a,[],high,", "a,[],0,85,", "a,[],0,85", "a,,0.5,"]
)
def test_a_doubtful_prediction_is_refused(row, file):
    with pytest.raises(InputError, match=r"p\.csv, line 2"):
        predictions_in(file("p.csv", f"id,calls,confidence,error\n{row}\n"))


@pytest.mark.parametrize("name", ["plain.jsonl", "plain.csv", "plain.xlsx"])
@pytest.mark.parametrize("error", [False, 0, None])
def test_an_error_that_says_there_was_none(name, error, file):
    rows = [{"id": "a", "response": "[water(litres=2.5)]", "error": error}]
    (prediction,) = predictions_in(file(name, VARIANTS[name](rows)))
    assert (prediction.calls, prediction.error) == ((Call(**WATER),), None)


def test_ids_and_latencies_as_spreadsheets_write_them(file):
    found = predictions_in(file("p.csv", "id;calls;latency\n1.0;[];1,25\n1.10;[];0,125\n3;[];1,200.5\n"))
    assert [(each.id, each.latency) for each in found] == [("1", 1.25), ("1.10", 0.125), ("3", 1200.5)]
    with pytest.raises(InputError, match="line 2: `latency` must be a number"):
        predictions_in(file("p.csv", "id;calls;latency\n1;[];1,500\n"))


def test_misspelt_keys_are_reported_once(file, caplog):
    load_tasks(file("t.jsonl", lines([{"query": "q", "gold": [], "also_rigth": [], "notes": ""}] * 2)), TOOLS)
    predictions_in(file("p.csv", "id,calls,Confidance\na,[],0.5\n"))
    assert [message.partition(": ")[2] for message in caplog.messages] == [
        "'also_rigth' is ignored. Did you mean `also_right`?",
        "'confidance' is ignored. Did you mean `confidence`?",
    ]


def test_rows_without_ids_pair_up_by_position_not_by_line(file):
    tasks = load_tasks(file("t.csv", "Title\nquery,gold\nq,[]\n\nr,[]\n"), TOOLS)
    predictions = list(iter_predictions(file("p.jsonl", '\n{"calls": []}\n{"response": "No."}\n')))
    assert [task.id for task in tasks] == ["row-1", "row-2"]
    assert [(line, prediction.id) for line, prediction in predictions] == [(2, "row-1"), (3, "row-2")]


def test_batch_output_and_bare_replies_keep_the_task_id(file):
    reply = {"id": "chatcmpl-1", "choices": [{"message": {"tool_calls": [{"function": WATER}]}}]}
    message = {"role": "assistant", "content": [{"type": "tool_use", "name": "water", "input": WATER["arguments"]}]}
    rows = [
        {"id": "batch_1", "custom_id": "a", "response": {"status_code": 200, "body": reply}, "error": None},
        {"custom_id": "b", "result": {"type": "succeeded", "message": message}},
        {"id": "c", "tool_calls": [WATER]},
    ]
    found = [(each.id, each.calls, each.error) for each in predictions_in(file("p.jsonl", lines(rows)))]
    assert found == [(task_id, (Call(**WATER),), None) for task_id in "abc"]


def test_tools_come_from_the_row_then_the_catalog_then_the_file(file):
    row = {"query": "q", "gold": []}
    document = {"system": "s", "tasks": [row | {"tools": [], "catalog": "core_5"}, row | {"catalog": "core_5"}, row]}
    tasks = load_tasks(file("t.json", json.dumps(document)), TOOLS)
    assert [task.tools for task in tasks] == [(), toolcall_data.catalog("core_5"), TOOLS]
    assert {task.system for task in tasks} == {"s"}


def test_a_run_folder_has_its_own_catalogs(file):
    tasks = file("tasks.jsonl", lines([{"query": "q", "gold": [{"name": "gone"}], "catalog": "core_5"}]))
    file("catalogs.jsonl", lines([{"name": "core_5", "tools": [tool_to_row(tool) for tool in TOOLS]}]))
    assert load_tasks(tasks, check=False)[0].tools == toolcall_data.catalog("core_5")
    file("run.json", "{}")
    assert load_tasks(tasks, check=False)[0].tools == TOOLS


@pytest.mark.parametrize("name", ["new/t.jsonl", "t.json"])
def test_saved_tasks_load_again_and_a_failed_save_loses_nothing(name, tmp_path):
    save_tasks(TASKS, tmp_path / name)
    with pytest.raises(AttributeError):
        save_tasks([TASKS[0], None], tmp_path / name)
    assert load_tasks(tmp_path / name) == TASKS
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


def test_a_document_keeps_its_shape(file):
    assert read_document(file("a.json", '{"a": 1}')) == read_document(file("a.yaml", "a: 1")) == {"a": 1}
    assert read_document(file("a.jsonl", '{"a": 1}\n')) == [{"a": 1}]


@pytest.mark.parametrize("name", ["plain.jsonl", "plain.csv"])
def test_long_files_are_streamed(name, file):
    path = file(name, VARIANTS[name]([{"id": number, "query": "q" * 10_000, "gold": []} for number in range(2000)]))
    tracemalloc.start()
    count = sum(1 for _ in iter_tasks(path, TOOLS))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000 and peak < path.stat().st_size / 4


def test_the_example_in_the_manual_runs(file, toolcall, tmp_path):
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"^`(\w+\.\w+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE):
        file(name, content)
    done = toolcall(*re.search(r"^toolcall (score .*)", page, re.MULTILINE)[1].split())
    assert done.returncode == 0, done.stderr
    (summary,) = (tmp_path / "scored").rglob("summary.json")
    assert (read_document(summary)["n"], read_document(summary)["accuracy"]) == (2, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pandas.csv", 'id,response\na,"' + str({"role": "assistant", "content": None, "tool_calls": [WATER]}) + '"\n'),
        ("output.jsonl", lines([{"id": "a", "output": json.dumps(WATER)}])),
        ("gemini_batch.jsonl", lines([{"key": "a", "response": json.dumps(WATER)}])),
    ],
)
def test_replies_as_scripts_save_them(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    ((_, prediction),) = iter_predictions(tmp_path / name)
    assert (prediction.id, prediction.calls) == ("a", (Call(**WATER),))
