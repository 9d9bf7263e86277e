"""Keeps tests on loopback and out of the user's cache, and finds the real engines that some of them need."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(
    NEEDLE_TELEMETRY="0",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_EVALUATE_OFFLINE="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    GRADIO_ANALYTICS_ENABLED="False",
    RAY_USAGE_STATS_ENABLED="0",
    DO_NOT_TRACK="1",
)
os.environ.pop("OPENAI_API_KEY", None)
os.environ.pop("OPENAI_BASE_URL", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


ENGINES = {"real_needle", "llama_url"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("TOOLCALL_TEST_WITHOUT_ENGINES") and ENGINES & set(item.fixturenames):
        return report
    return _no_skips_in_ci(report)


def pytest_terminal_summary(terminalreporter):
    left_out = terminalreporter.stats.get("skipped", [])
    if left_out and os.environ.get("TOOLCALL_TEST_WITHOUT_ENGINES"):
        terminalreporter.section(f"Left out: {len(left_out)} tests that need a real engine")
        for report in left_out:
            terminalreporter.line(report.nodeid)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("TOOLCALL_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Every test must run here, but this one was skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _session_cache(tmp_path_factory):
    os.environ["TOOLCALL_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    for name in ("HF_MODULES_CACHE", "HF_METRICS_CACHE"):
        os.environ[name] = str(tmp_path_factory.mktemp("evaluate"))


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TOOLCALL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def _user_code_allowed():
    """Building the Space's page forbids user code for the rest of the process, and so for later tests."""
    if user_code := sys.modules.get("toolcall_eval.files.user_code"):
        user_code._allowed = True


@pytest.fixture
def toolcall(tmp_path):
    """Runs the command as a user would, in the test's folder, and returns the finished process."""

    def run(*arguments, env=None, timeout=300):
        return subprocess.run(
            [sys.executable, "-m", "toolcall_eval", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"COLUMNS": "120", "PYTHONUTF8": "1"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )

    return run


@pytest.fixture(scope="session")
def real_needle():
    """Skips unless Needle's engine and weights are already on this machine."""
    if not any((Path.home() / ".cache" / "cactus-needle").glob("v3/*/*.cact")):
        pytest.skip("needs Needle's engine: run `toolcall run --limit 1` once, which downloads it")
    from toolcall_eval import ModelUnusable, load_model

    model = load_model("needle")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HF_HUB_OFFLINE", "1")
            model.identity()
    except ModelUnusable:
        pytest.skip("needs the engine of the installed cactus-needle: run `toolcall run --limit 1` once")
    finally:
        model.close()


@pytest.fixture(scope="session")
def llama_url():
    url = os.environ.get("TOOLCALL_TEST_BASE_URL")
    if not url:
        pytest.skip("needs a llama.cpp server with a tool-calling model: set TOOLCALL_TEST_BASE_URL")
    return url


@pytest.fixture(scope="session")
def hf_extra():
    if not all(importlib.util.find_spec(name) for name in ("torch", "transformers")):
        pytest.skip('needs transformers and torch: pip install -e ".[hf]"')


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, driven by Playwright. Only loopback names resolve."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-quic", only_loopback])
        yield chromium
        chromium.close()


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the HTTP client would have taken."""
    asked = []
    pause = "toolcall_eval.models.transport.Transport._wait"
    monkeypatch.setattr(pause, lambda self, seconds: seconds > 0 and asked.append(seconds))
    return asked
