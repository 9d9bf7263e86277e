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
from toolcall_guard import Guard
from toolcall_space import limits

gradio_client = pytest.importorskip("gradio_client", reason='needs Gradio: pip install -e ".[space]"')
expect = pytest.importorskip("playwright.sync_api", reason='needs Playwright: pip install -e ".[dev]"').expect

PATIENCE = 90_000
TABS = ["Try it", "Audit", "Results", "Dataset", "Score", "Calibration", "Trace"]
LIGHT = {"name": "light", "parameters": {"type": "object", "properties": {"room": {"type": "string"}}}}
HISTORY = [{"role": "user", "content": "It is dark"}, {"role": "assistant", "content": "Which room?"}]
# Two right calls and two wrong ones, with one of each on either side of 0.5.
ANSWERS = [("hall", 0.9), ("hall", 0.3), ("attic", 0.7), (MARKUP, 0.2)]
# Stands for a download that goes on until a test ends it, and then fails.
SLOW_DOWNLOAD = """
import os, pathlib, time
while not pathlib.Path(os.environ["TOOLCALL_CACHE_DIR"], "download-ends").exists():
    time.sleep(0.1)
raise ImportError("there is no engine here")
"""
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_pair(folder, answers=ANSWERS, query="Light the hall", **extra):
    gold = [{"name": "light", "arguments": {"room": "hall"}}]
    tasks = [
        {"id": f"t{n}", "query": f"{query} {n}", "tools": [LIGHT], "gold": gold, "tags": [f"floor:{n % 2}"]} | extra
        for n in range(len(answers))
    ]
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
        toolcall_eval.score_files(*write_pair(inputs, answers, history=HISTORY), runs / folder, name="made-up")
    (inputs / "needle.py").write_text(SLOW_DOWNLOAD)
    without_needle = {"PYTHONPATH": os.pathsep.join(filter(None, (str(inputs), os.environ.get("PYTHONPATH"))))}
    with serving(tmp_path_factory.mktemp("server"), "--runs-dir", runs, env=without_needle) as running:
        yield running


@pytest.fixture(scope="module")
def visit(browser):
    """Opens a page, and notes its script errors and what it asks of other hosts."""
    faults = []

    def open_page(address, tab="", **device):
        page = browser.new_page(**device)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
        page.goto(address + tab)
        return page

    expect.set_options(timeout=PATIENCE)
    yield open_page, faults
    expect.set_options(timeout=None)


@pytest.fixture(scope="module")
def shared_page(visit, server):
    (server.folder / "download-ends").touch()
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


@pytest.fixture(scope="module")
def phone(visit, server, shared_page):
    page = visit[0](server.address, color_scheme="dark", **PHONE)
    yield page
    page.close()


def test_requests_that_wait_for_the_download_do_not_block_the_baseline(visit, server):
    """This comes first: the server's download ends here."""
    page = visit[0](server.address)
    expect(page.locator("#answer")).to_contain_text("Needle is loading")
    page.get_by_role("button", name="Ask", exact=True).click(click_count=limits.LIVE_VISITORS + 2)
    page.get_by_role("radio", name="Keyword baseline").check()
    press(page, "Ask")
    expect(page.locator("#answer .first")).to_contain_text("turn_on_light(")

    page.get_by_role("radio", name="Needle").check()
    page.get_by_role("textbox", name=re.compile("^Request")).fill("Weather in Oslo")
    press(page, "Ask")
    expect(page.locator("#answer")).to_contain_text("Your request is asked as soon as")
    (server.folder / "download-ends").touch()
    expect(page.locator("#answer .first")).to_contain_text("Oslo")
    page.close()


def test_without_needle_the_page_says_so_and_the_baseline_answers(page):
    expect(page.locator("#needle-status")).to_contain_text("Needle is not available here")
    expect(page.get_by_role("radio", name="Keyword baseline")).to_be_checked()
    expect(page.locator("#answer .first")).to_contain_text('turn_on_light(room="office"')

    press(page, "Try its variants")
    expect(page.locator("#variants h2")).to_have_text(re.compile(r"\d+ of \d+ variants flip the answer"))
    flipped, total = map(int, re.findall(r"\d+", page.locator("#variants h2").inner_text()))
    assert (page.locator("#variants .badge.bad").count(), page.locator("#variants tbody tr").count()) == (
        flipped,
        total,
    )
    expect(page.locator("#variants")).to_contain_text("⟨no-break space⟩")
    expect(page.get_by_text("clock is fixed at 2026-01-15")).to_be_visible()
    press(page, "Did you already turn on the kitchen light?")
    expect(page.locator("#answer .card > q")).to_have_text("Did you already turn on the kitchen light?")
    expect(page.locator("#answer .scores")).to_contain_text(re.compile("confirm|escalate"))


def test_a_follow_up_goes_on_from_the_answer(page):
    open_tab(page, "Try it")
    press(page, "Put the office light on at 40 percent.")
    expect(page.locator("#answer .first")).to_contain_text("office")
    page.get_by_label("Follow up").fill("And what is the weather in Oslo?")
    press(page, "Reply")
    expect(page.locator("#answer .history")).to_contain_text(re.compile("Put the office.*turn_on_light", re.DOTALL))
    expect(page.locator("#answer .first")).to_contain_text("get_weather(")
    expect(page.get_by_label("Follow up")).to_be_empty()


def test_try_it_shows_what_the_guard_changed(page):
    open_tab(page, "Try it")
    page.get_by_role("textbox", name=re.compile("^Request")).fill("**What is the weather** in Oslo?")
    press(page, "Ask")
    expect(page.locator("#answer .changes q")).to_have_text("What is the weather in Oslo?")
    expect(page.locator("#answer .mended")).to_contain_text('city="Oslo"')


def test_pasted_tools_and_requests_stay_text_and_off_the_disk(page, server):
    open_tab(page, "Try it")
    choose(page, "Catalog", "Paste your own tools")
    page.get_by_role("textbox", name=re.compile("^Request")).fill(f"Unlock the garage door, quokka {MARKUP}")
    press(page, "Ask")
    expect(page.locator("#answer .card > q")).to_contain_text(MARKUP)
    expect(page.locator("#answer .first")).to_have_text('unlock_door(door="garage")')
    assert server.files_with("quokka") == []

    many = json.dumps([{"name": f"tool_{n}"} for n in range(16)])
    for pasted, said in ((many, "This catalog has 16 tools"), (str(APP), "JSON"), ("", "Paste at least one tool")):
        page.get_by_label("Your tools").fill(pasted)
        press(page, "Ask")
        expect(page.locator("#answer .problem")).to_contain_text(said)
    page.get_by_role("textbox", name=re.compile("^Request")).fill("x" * 1001)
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

    sentences = page.locator("#failures q")
    expect(page.locator("#failures tbody")).to_contain_text("<img src=x")
    expect(page.locator("#failures .history").first).to_contain_text("Which room?")
    page.get_by_label("Search tasks").fill("ATTIC")
    expect(sentences).to_have_text(["Light the hall 2"])
    page.get_by_role("radio", name="Kinds of request").check()
    press(page, "tag floor:1")
    expect(sentences).to_have_text(["Light the hall 3"])

    press(page, "made-up (two)")
    expect(page.locator("#opening .headline")).to_have_text("Nothing broke")
    expect(page.locator("#failures [role=status]")).to_have_text("No task matches")
    expect(page.locator("#failures h2")).to_be_in_viewport()
    page.get_by_label("Outcome").select_option("correct")
    expect(sentences).to_have_count(2)


def test_the_dataset_shows_variants_beside_their_parent(page):
    noisy = toolcall_data.load("noisy")
    parent = next(task for task in toolcall_data.load("tasks") if task.id == noisy[0].parent)
    open_tab(page, "Dataset")
    family = page.locator(".family").first
    expect(family.locator(".head q")).to_have_text(parent.query)
    expect(family.locator(".plain q")).to_have_text([task.query for task in noisy if task.parent == parent.id])

    press(page, "Next")
    expect(page.locator("#rows")).to_contain_text("page 2 of")
    page.get_by_label("Tag", exact=True).click()
    page.get_by_label("Search the rows").click()
    press(page, "Next")
    expect(page.locator("#rows")).to_contain_text("page 3 of")
    choose(page, "Tag", "noise:typo")
    typos = sum("noise:typo" in task.tags for task in noisy)
    expect(page.locator("#rows")).to_contain_text(f"{typos} of {len(noisy)} rows, page 1 of")
    choose(page, "Tag", "any")
    expect(page.locator("#rows")).to_contain_text(f"{len(noisy)} of {len(noisy)} rows")
    page.get_by_label("Search the rows").fill("noise:typo")
    expect(page.locator("#rows")).to_contain_text(f"{typos} of {len(noisy)} rows")
    choose(page, "Config", "jobs")
    expect(page.locator("#rows")).to_contain_text("Requests that take several calls")
    page.get_by_label("Search the rows").fill("quokka")
    expect(page.locator("#rows [role=status]")).to_have_text(re.compile(r"^0 of \d+ rows"))


def test_score_drops_the_example_for_uploads_and_shows_their_warnings(page, server, tmp_path):
    open_tab(page, "Score")
    panel, button = page.locator("#metrics"), page.get_by_role("button", name=re.compile("Download the.* report"))
    expect(panel).to_contain_text("This is an example")
    with page.expect_download() as download:
        page.get_by_text("Download tasks.jsonl").click()
    assert Path(download.value.path()).read_bytes() == (APP.parents[1] / "examples/space/tasks.jsonl").read_bytes()

    tasks, predictions = write_pair(tmp_path, query="Wombat", also_rigth=[[]])
    tasks.write_text(re.sub(r"Wombat \d", "Wombat", tasks.read_text(encoding="utf-8")), encoding="utf-8")
    page.locator("#tasks-file input[type=file]").set_input_files(tasks)
    expect(panel).to_have_text("Now upload the predictions.")
    expect(button).to_be_disabled()
    page.locator("#predictions-file input[type=file]").set_input_files(predictions)
    expect(panel.locator("tr").first).to_contain_text("50.0% (2/4, 15.0–85.0)")
    expect(panel.locator(".notice")).to_contain_text("also_rigth")
    assert str(server.folder) not in panel.inner_text()
    with page.expect_download() as download:
        button.click()
    report = Path(download.value.path()).read_text(encoding="utf-8")
    assert "Wombat" in report and "also_rigth" in report
    ece = panel.locator("tr", has_text="ECE").locator("td").inner_text().strip()
    assert "n=4" in ece and f"ECE is {ece}" in re.sub("<[^>]*>", "", report)

    for file in server.files_with("Wombat"):
        file.unlink()
    button.click()
    expect(page.locator("#expiry")).to_contain_text("This report has been deleted")


def test_the_threshold_trades_wrong_calls_against_right_ones(page):
    open_tab(page, "Calibration")
    tiles = page.locator("#threshold .scores b")
    expect(tiles).to_have_text(["50.0%"] * 4)
    expect(page.locator("#threshold .example q")).to_have_text(["Light the hall 2"])
    page.get_by_label("range slider for Threshold").fill("0.8")
    expect(tiles).to_have_text(["0.0%", "50.0%", "0.0%", "75.0%"])
    expect(page.locator("#threshold .js-plotly-plot")).to_have_count(2)
    box = page.get_by_label("number input for Threshold")
    box.fill("")
    expect(page.locator("#threshold")).to_have_text("Type a threshold from 0 to 1.")
    box.fill("0.755")
    expect(page.locator("#threshold h2")).to_have_text("At a threshold of 0.755")
    page.get_by_role("radio", name="Tool only").check()
    expect(tiles).to_have_text(["75.0%", "0.0%", "75.0%"])


def test_trace_marks_the_first_break_and_reads_no_path(page):
    open_tab(page, "Trace")
    expect(page.locator("#steps .broken")).to_contain_text(re.compile("Step 2.*first break: wrong place", re.DOTALL))
    press(page, "Example: a refund that never happened")
    expect(page.locator("#steps .broken")).to_contain_text("ORD-7341")
    press(page, "Example: a rename that missed")
    expect(page.locator("#steps")).to_contain_text("Replayed in the job rename")

    log = page.get_by_role("textbox", name="Log").first
    log.fill(json.dumps([{"role": "user", "content": MARKUP}, {"role": "assistant", "content": "Hello"}]))
    expect(page.get_by_label("Job", exact=True)).to_have_value("None: judge the log alone")
    press(page, "Find the first break")
    expect(page.locator("#steps q").first).to_have_text(MARKUP)
    log.fill(str(APP.parents[1] / "examples" / "rename_trace.json"))
    press(page, "Find the first break")
    expect(page.locator("#steps .problem")).to_contain_text("The log is not valid JSON")


def conversation(tool, *requests, tools=None):
    messages = []
    for number, request in enumerate(requests):
        call = {"id": f"c{number}", "type": "function", "function": {"name": tool, "arguments": '{"room": "hall"}'}}
        messages += [
            {"role": "user", "content": request},
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": "on"},
            {"role": "assistant", "content": f"Done {number}"},
        ]
    return json.dumps({"messages": messages} | ({"tools": tools} if tools else {}))


def test_trace_keeps_a_log_s_own_tools_and_the_visitor_s_job(page):
    open_tab(page, "Trace")
    log, job = page.get_by_role("textbox", name="Log").first, page.get_by_label("Job", exact=True)
    page.get_by_role("textbox", name="Tools (optional)").fill('[{"name": "left_over"}]')
    log.fill(conversation("light", "Light the hall", tools=[LIGHT]))
    press(page, "Find the first break")
    expect(page.locator("#steps h2")).to_have_text("No break found")

    page.get_by_role("textbox", name="Tools (optional)").fill("")
    choose(page, "Job", "rename")
    log.fill(conversation("light", "Light the hall"))
    press(page, "Find the first break")
    expect(page.locator("#steps .notice")).to_contain_text("judged alone")
    expect(page.locator("#steps h2")).to_have_text("No break found")
    expect(job).to_have_value("rename")
    choose(page, "Job", "None: judge the log alone")


def test_trace_shows_every_conversation_and_turn(page):
    open_tab(page, "Trace")
    lines = [conversation(tool, "Light the hall", "The hall again", tools=[LIGHT]) for tool in ("light", "lamp")]
    page.get_by_role("textbox", name="Log").first.fill("\n".join(lines))
    press(page, "Find the first break")
    expect(page.locator("#steps h2")).to_have_text("A break was found in 1 of 2 conversations")
    shown = page.locator("#steps .conversation[open] q")
    expect(shown).to_have_text(["Light the hall", "Done 0", "The hall again", "Done 1"])


def test_an_audit_gives_verdicts_causes_and_settings_and_keeps_nothing(page, server):
    open_tab(page, "Audit")
    expect(page.get_by_role("radio", name="Needle")).to_have_count(0)
    examples = page.get_by_role("textbox", name="Examples")
    typed = examples.input_value()
    examples.fill(f"{typed}\nOpen up")
    press(page, "Run the audit")
    expect(page.locator("#verdicts .problem")).to_contain_text("Line 6 of the examples")

    examples.fill(f"{typed}\nLock the garage for the numbat {MARKUP} -> lock_door(door='garage')")
    press(page, "Run the audit")
    expect(page.locator("#verdicts .verdict h3 code")).to_have_count(2)
    unlock = page.locator("#verdicts .verdict", has=page.locator("h3", has_text="unlock_door"))
    expect(unlock.locator(".badge").first).to_have_text("do not ship")
    expect(unlock.locator(".cause").first).to_contain_text("Cause:")
    with page.expect_download() as download:
        page.get_by_text("Download guard.json").click()
    tools = toolcall_eval.load_tools(APP.parents[1] / "examples/space/tools.json")
    reply = {"calls": [{"name": "unlock_door", "arguments": {"door": "front"}}]}
    assert Guard(tools, download.value.path()).check("Do not unlock the front door", reply).action != "act"
    assert server.files_with("numbat") == []


def test_a_reload_keeps_the_tab(phone):
    open_tab(phone, "Dataset")
    expect(phone).to_have_url(re.compile("#dataset$"))
    phone.reload()
    expect(phone.locator(".family").first).to_be_visible()


@pytest.mark.parametrize(
    ("tab", "button", "result"),
    [
        ("Try it", "Ask", "#answer .first"),
        ("Audit", "Run the audit", "#verdicts p"),
        ("Trace", "Find the first break", "#steps h2"),
    ],
)
def test_on_a_phone_a_button_brings_its_result_into_view(phone, tab, button, result):
    open_tab(phone, tab)
    phone.get_by_role("button", name=button, exact=True).evaluate("one => one.scrollIntoView(false)")
    expect(phone.locator(result).first).not_to_be_in_viewport()
    press(phone, button)
    expect(phone.locator(result).first).to_be_in_viewport()


def test_on_a_phone_the_leaderboard_s_score_is_whole(phone):
    open_tab(phone, "Results")
    score = phone.locator("#leaderboard [data-label=Score]").first
    score.scroll_into_view_if_needed()
    expect(score).to_be_in_viewport(ratio=0.99)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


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
        expect(page.locator("#answer .first")).to_contain_text("turn_on_light(")
        choose(page, "Catalog", "Paste your own tools")
        page.get_by_role("textbox", name=re.compile("^Request")).fill("Lock the back door")
        press(page, "Ask")
        expect(page.locator("#answer .waiting")).to_contain_text("Binding 2 tools")
        expect(page.locator("#answer .first")).to_have_text('lock_door(door="back")')
        expect(page.locator("#answer .scores b")).to_have_text([re.compile(r"[01]\.\d\d"), "none", "act"])
        assert server.files_with("Lock the back door") == []
        page.close()

        call_score(server.address, tmp_path, *write_pair(tmp_path, query="quokka"))
        assert server.files_with("quokka")
    # Windows ends a process without letting it clear up.
    assert os.name == "nt" or server.files_with("quokka") == []
