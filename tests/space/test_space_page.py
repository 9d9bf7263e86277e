"""Every tab in headless Chromium, and the API. One server is shared; it has no Needle, and runs of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from demo_server import APP, MARKUP, choose, open_tab, press, serving

import toolcall_data
import toolcall_eval

gradio_client = pytest.importorskip("gradio_client", reason='needs Gradio: pip install -e ".[space]"')
expect = pytest.importorskip("playwright.sync_api", reason='needs Playwright: pip install -e ".[dev]"').expect

PATIENCE = 90_000
TABS = ["Try it", "Results", "Dataset", "Score", "Calibration", "Trace"]
LIGHT = {"name": "light", "parameters": {"type": "object", "properties": {"room": {"type": "string"}}}}
# Two right calls and two wrong ones, with one of each on either side of 0.5.
ANSWERS = [("hall", 0.9), ("hall", 0.3), ("attic", 0.7), (MARKUP, 0.2)]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_pair(folder, answers=ANSWERS, query="Light the hall"):
    gold = [{"name": "light", "arguments": {"room": "hall"}}]
    tasks = [{"id": f"t{n}", "query": f"{query} {n}", "tools": [LIGHT], "gold": gold} for n in range(len(answers))]
    predictions = [
        {"id": f"t{n}", "calls": [{"name": "light", "arguments": {"room": room}}], "confidence": confidence}
        for n, (room, confidence) in enumerate(answers)
    ]
    return write_rows(folder / "my_tasks.jsonl", tasks), write_rows(folder / "my_answers.jsonl", predictions)


def call_score(address, folder, *files):
    client = gradio_client.Client(address, verbose=False, download_files=folder)
    try:
        return client.predict(*(gradio_client.handle_file(str(file)) for file in files), api_name="/score")
    finally:
        client.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    inputs, runs = tmp_path_factory.mktemp("inputs"), tmp_path_factory.mktemp("runs")
    for folder, answers in (("four", ANSWERS), ("two", ANSWERS[:2])):
        toolcall_eval.score_files(*write_pair(inputs, answers), runs / folder, name="made-up")
    (inputs / "needle.py").write_text("raise ImportError('there is no engine here')")
    without_needle = {"PYTHONPATH": os.pathsep.join(filter(None, (str(inputs), os.environ.get("PYTHONPATH"))))}
    with serving(tmp_path_factory.mktemp("server"), "--runs", runs, env=without_needle) as running:
        yield running


@pytest.fixture(scope="module")
def visit(browser):
    """Opens a page, and notes its script errors and what it asks of other hosts."""
    faults = []

    def open_page(address):
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
        page.goto(address)
        return page

    expect.set_options(timeout=PATIENCE)
    yield open_page, faults
    expect.set_options(timeout=None)


@pytest.fixture(scope="module")
def shared_page(visit, server):
    page = visit[0](server.address)
    page.wait_for_selector("#answer .card")
    yield page
    page.close()


@pytest.fixture
def page(visit, shared_page):
    yield shared_page
    expect(shared_page.get_by_role("tab")).to_have_text(TABS)
    assert shared_page.evaluate("window.injected") is None
    assert shared_page.locator(".sheet img").count() == 0
    assert visit[1] == []


def test_without_needle_the_page_says_so_and_the_baseline_answers(page):
    expect(page.locator("#needle-status")).to_contain_text("Needle is not available here")
    expect(page.get_by_role("radio", name="Keyword baseline")).to_be_checked()
    expect(page.locator("#answer .call")).to_contain_text('turn_on_light(room="office"')

    press(page, "Try its variants")
    expect(page.locator("#variants h2")).to_have_text(re.compile(r"\d+ of \d+ variants flip the answer"))
    flipped, total = map(int, re.findall(r"\d+", page.locator("#variants h2").inner_text()))
    assert (page.locator("#variants .badge.bad").count(), page.locator("#variants tbody tr").count()) == (
        flipped,
        total,
    )
    press(page, "Did you already turn on the kitchen light?")
    expect(page.locator("#answer q")).to_have_text("Did you already turn on the kitchen light?")
    expect(page.locator("#answer .scores")).to_contain_text(re.compile("confirm|escalate"))


def test_pasted_tools_and_requests_stay_text_and_off_the_disk(page, server):
    open_tab(page, "Try it")
    choose(page, "Catalog", "Paste your own tools")
    page.get_by_label("Request", exact=True).fill(f"Unlock the garage door, quokka {MARKUP}")
    press(page, "Ask")
    expect(page.locator("#answer q")).to_contain_text(MARKUP)
    expect(page.locator("#answer .call")).to_have_text('unlock_door(door="garage")')
    assert server.files_with("quokka") == []

    many = json.dumps([{"name": f"tool_{n}"} for n in range(16)])
    for pasted, said in ((many, "This catalog has 16 tools"), (str(APP), "JSON"), ("", "Paste at least one tool")):
        page.get_by_label("Your tools").fill(pasted)
        press(page, "Ask")
        expect(page.locator("#answer .problem")).to_contain_text(said)
    page.get_by_label("Request", exact=True).fill("x" * 1001)
    press(page, "Ask")
    expect(page.locator("#answer .problem")).to_have_text(
        "The request has 1,001 characters, and this page takes 1,000."
    )


def test_results_go_from_the_leaderboard_to_the_failing_sentences(page):
    open_tab(page, "Results")
    expect(page.locator("#leaderboard")).to_contain_text("made-up (two)")
    expect(page.locator("#opening .headline")).to_have_text("Filling the arguments")
    expect(page.locator("#experiment .main-svg").first).to_be_visible()
    page.get_by_role("radio", name="Calibration").check()
    expect(page.locator("#experiment h2")).to_have_text("Calibration")
    expect(page.locator("#experiment .chart").first).to_contain_text("Confidence")

    page.get_by_role("button", name="Every failing sentence").click()
    expect(page.locator("#failures")).to_contain_text("<img src=x")
    page.get_by_label("Search the failures").fill("ATTIC")
    expect(page.locator("#failures q")).to_have_text(["Light the hall 2"])
    choose(page, "Run", "made-up (two)")
    expect(page.locator("#opening .headline")).to_have_text("Nothing broke")


def test_the_dataset_shows_variants_beside_their_parent(page):
    noisy = toolcall_data.load("noisy")
    parent = next(task for task in toolcall_data.load("tasks") if task.id == noisy[0].parent)
    open_tab(page, "Dataset")
    family = page.locator(".family").first
    expect(family.locator(".head q")).to_have_text(parent.query)
    expect(family.locator(".plain q")).to_have_text([task.query for task in noisy if task.parent == parent.id])

    press(page, "Next")
    expect(page.locator("#rows")).to_contain_text("page 2 of")
    choose(page, "Tag", "noise:typo")
    typos = sum("noise:typo" in task.tags for task in noisy)
    expect(page.locator("#rows")).to_contain_text(f"{typos} of {len(noisy)} rows, page 1 of")
    choose(page, "Config", "jobs")
    expect(page.locator("#rows")).to_contain_text("Requests that take several calls")
    page.get_by_label("Search the rows").fill("quokka")
    expect(page.locator("#rows [role=status]")).to_have_text(re.compile(r"^0 of \d+ rows"))


def test_score_shows_four_metrics_and_gives_the_report(page, tmp_path):
    open_tab(page, "Score")
    expect(page.locator("#metrics .card")).to_have_count(4)
    for name, file in zip(("#tasks-file", "#predictions-file"), write_pair(tmp_path), strict=True):
        page.locator(name).get_by_label("Clear").click()
        page.locator(f"{name} input[type=file]").set_input_files(file)
        expect(page.locator(f"{name} .file-preview")).to_contain_text(file.stem)
    press(page, "Score the files")
    expect(page.locator("#metrics tr").first).to_contain_text("50.0% (2/4, 15.0–85.0)")
    with page.expect_download() as download:
        page.get_by_text("Download the report").click()
    assert "Light the hall 2" in Path(download.value.path()).read_text(encoding="utf-8")

    page.locator("#predictions-file").get_by_label("Clear").click()
    press(page, "Score the files")
    expect(page.locator("#metrics")).to_have_text("Upload a file of predictions first.")


def test_the_threshold_trades_wrong_calls_against_right_ones(page):
    open_tab(page, "Calibration")
    tiles = page.locator("#threshold .scores b")
    expect(tiles).to_have_text(["50.0%"] * 4)
    expect(page.locator("#threshold .example q")).to_have_text(["Light the hall 2"])
    page.get_by_label("range slider for Threshold").fill("0.8")
    expect(tiles).to_have_text(["0.0%", "50.0%", "0.0%", "75.0%"])
    expect(page.locator("#threshold .js-plotly-plot")).to_have_count(2)
    page.get_by_role("radio", name="Tool only").check()
    expect(tiles).to_have_text(["75.0%", "0.0%", "75.0%"])


def test_trace_marks_the_first_break_and_reads_no_path(page):
    open_tab(page, "Trace")
    expect(page.locator("#steps .broken")).to_contain_text(re.compile("Step 2.*first break: wrong place", re.DOTALL))
    press(page, "Example: a refund that never happened")
    expect(page.locator("#steps .broken")).to_contain_text("ORD-7341")
    press(page, "Example: a rename that missed")
    expect(page.locator("#steps")).to_contain_text("Replayed in the job rename")

    log = page.get_by_role("textbox", name="Log")
    log.fill(json.dumps([{"role": "user", "content": MARKUP}, {"role": "assistant", "content": "Hello"}]))
    expect(page.get_by_label("Job", exact=True)).to_have_value("None: judge the log alone")
    press(page, "Find the first break")
    expect(page.locator("#steps q").first).to_have_text(MARKUP)
    log.fill(str(APP.parents[1] / "examples" / "rename_trace.json"))
    press(page, "Find the first break")
    expect(page.locator("#steps .problem")).to_contain_text("The log is not valid JSON")


def test_score_is_the_only_endpoint_and_gives_the_library_s_summary(server, tmp_path):
    client = gradio_client.Client(server.address, verbose=False)
    assert list(client.view_api(return_format="dict")["named_endpoints"]) == ["/score"]
    client.close()
    files = write_pair(tmp_path)
    summary, report = call_score(server.address, tmp_path, *files)
    toolcall_eval.score_files(*files, tmp_path / "run")
    assert summary == json.loads((tmp_path / "run" / "summary.json").read_text(encoding="utf-8"))
    assert (summary["n"], summary["accuracy"], summary["tool_accuracy"]) == (4, 0.5, 1.0)
    assert "Light the hall 2" in Path(report).read_text(encoding="utf-8")
    assert not list(server.folder.glob("toolcall-score-*"))


def test_the_api_refuses_bad_files_in_a_sentence(server, tmp_path):
    tasks, predictions = write_pair(tmp_path)
    repeats = write_rows(tmp_path / "repeats.jsonl", [{"id": "t0", "calls": [], "repeat": n} for n in range(5001)])
    predictions.write_text(predictions.read_text(encoding="utf-8") + "{torn\n", encoding="utf-8")
    for file, said in (
        (predictions, r"^my_answers\.jsonl, line 5: invalid JSON"),
        (repeats, "scores up to 20,000 answers"),
        (f"{server.address}config", "fetches no addresses"),
    ):
        with pytest.raises(gradio_client.exceptions.AppError, match=said):
            call_score(server.address, tmp_path, tasks, file)


def test_a_folder_without_a_run_is_bad_input(tmp_path):
    process = subprocess.run([sys.executable, APP, "--runs", tmp_path], capture_output=True, text=True, timeout=120)
    assert process.returncode == 2
    assert "is not a run folder" in process.stderr


def test_real_needle_answers_and_no_file_outlives_the_server(real_needle, visit, tmp_path_factory, tmp_path):
    with serving(tmp_path_factory.mktemp("server")) as server:
        page = visit[0](server.address)
        expect(page.locator("#answer .card")).to_contain_text("Needle answers")
        expect(page.locator("#answer .call")).to_contain_text("turn_on_light(")
        choose(page, "Catalog", "Paste your own tools")
        page.get_by_label("Request", exact=True).fill("Lock the back door")
        press(page, "Ask")
        expect(page.locator("#answer .waiting")).to_contain_text("Binding 2 tools")
        expect(page.locator("#answer .call")).to_have_text('lock_door(door="back")')
        expect(page.locator("#answer .scores b")).to_have_text([re.compile(r"[01]\.\d\d"), "none", "act"])
        assert server.files_with("Lock the back door") == []
        page.close()

        call_score(server.address, tmp_path, *write_pair(tmp_path, query="quokka"))
        assert server.files_with("quokka")
    # Windows ends a process without letting it clear up.
    assert os.name == "nt" or server.files_with("quokka") == []
