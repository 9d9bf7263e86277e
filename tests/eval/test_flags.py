import json
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

from echo_model import tasks, write_rows
from toolcall_eval.cli import app
from toolcall_metrics import InputError
from toolcall_space.launch import app as demo

ROOT = Path(__file__).parents[2]
PATHS = dict.fromkeys(("FILE", "DIR", "FILE|DIR"), "PATH")


def walk(name, command):
    yield name, {each.opts[0]: each for each in command.params if each.opts[0].startswith("--")}
    for word, below in getattr(command, "commands", {}).items():
        yield from walk(f"{name} {word}", below)


COMMANDS = dict([*walk("toolcall", typer.main.get_command(app)), *walk("toolcall-demo", typer.main.get_command(demo))])
OPTIONS = [(name, flag, option) for name, options in COMMANDS.items() for flag, option in options.items()]


def invoke(line):
    return CliRunner().invoke(app, shlex.split(line))


@pytest.fixture
def scored(tmp_path, monkeypatch):
    """Two runs of 20 tasks, `before` and `after`, of which the second is 5 points worse."""
    monkeypatch.chdir(tmp_path)
    rows = tasks(20)
    write_rows(tmp_path / "t.jsonl", rows)
    for name, right in (("before", rows), ("after", rows[1:])):
        write_rows(tmp_path / "p.jsonl", [{"id": row["id"], "calls": row["gold"] * (row in right)} for row in rows])
        assert invoke(f"score --tasks t.jsonl --predictions p.jsonl --out {name}").exit_code == 0


def test_a_flag_has_one_meaning_and_one_kind_of_value_on_every_command():
    meanings = defaultdict(set)
    for _, flag, option in OPTIONS:
        if not option.hidden:
            # Each command has formats of its own.
            value = None if flag == "--format" else PATHS.get(option.metavar, option.metavar)
            meanings[flag].add((option.help.split(". ")[0].removesuffix("."), option.is_flag, value))
    assert meanings["--out"] and {flag: found for flag, found in meanings.items() if len(found) > 1} == {}


def test_only_old_spellings_are_left_out_of_the_help():
    assert [f"{name} {flag}" for name, flag, option in OPTIONS if option.hidden] == [
        "toolcall run --out",
        "toolcall compare --tolerance",
        "toolcall merge --out",
        "toolcall-demo --runs",
    ]


def test_the_docs_show_only_flags_that_the_help_shows():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("cards/*.md"), *ROOT.glob("examples/**/*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    names = "|".join(name for name, options in COMMANDS.items() if options)
    lines = re.findall(rf"({names}) ([^`#&\n]*)", text)
    used = {(name, flag) for name, rest in lines for flag in re.findall(r"--[\w-]+", rest) if flag != "--help"}
    shown = {(name, flag) for name, flag, option in OPTIONS if not option.hidden}
    assert ("toolcall run", "--runs-dir") in used and used - shown == set()


def test_out_is_the_very_path_that_is_written(scored):
    assert Path("after/run.json").is_file()
    for line, written in {
        "score after --out copy": "copy/run.json",
        "report after --out board.md": "board.md",
        "export after --out rows.jsonl": "rows.jsonl",
    }.items():
        assert invoke(line).exit_code == 0 and Path(written).is_file(), line


@pytest.mark.parametrize("flag", ["--runs-dir", "--out"])
def test_run_and_merge_give_each_model_a_folder_under_either_spelling(scored, flag):
    for part in (1, 2):
        assert invoke(f"run --model baseline --tasks t.jsonl --shard {part}/2 {flag} part{part}").exit_code == 0
        assert Path(f"part{part}/baseline/run.json").is_file()
    assert invoke(f"merge part1 part2 {flag} whole").exit_code == 0
    assert json.loads(Path("whole/baseline/summary.json").read_bytes())["n"] == 20


def test_every_share_is_read_alike(scored):
    lines = {
        "--fail-under": "score after --fail-under {}",
        "--max-drop": "compare before after --fail-on-regression --max-drop {}",
        "--holdout": "export t.jsonl --holdout {}",
    }
    assert set(lines) == {flag for _, flag, option in OPTIONS if option.metavar == "PERCENT"}
    for line in lines.values():
        percent, fraction, bare, other = (
            invoke(f"{line.format(share)} --json").stdout for share in ("50%", "0.5", "50", "0.5%")
        )
        assert json.loads(percent) and percent == fraction == bare != other, line


def test_a_bare_tolerance_is_still_in_points(scored):
    allowed = {"--tolerance 5": True, "--tolerance 4.9": False, "--tolerance 0.05": False, "--tolerance 100": True}
    allowed |= {"--max-drop 5%": True, "--max-drop 4.9%": False, "--max-drop 0.05": True, "": False}
    assert {how: not invoke(f"compare before after --fail-on-regression {how}").exit_code for how in allowed} == allowed


def test_a_drop_that_could_never_fail_is_refused(scored):
    error = invoke("compare before after --max-drop 1").exception
    assert isinstance(error, InputError) and "write 1%" in str(error)


@pytest.mark.parametrize(
    "line", ["run --runs-dir a --out b", "merge s --runs-dir a --out b", "compare a b --max-drop 2% --tolerance 2"]
)
def test_both_spellings_at_once_are_refused(line):
    refused = invoke(line)
    assert refused.exit_code == 2 and "not both" in refused.output
