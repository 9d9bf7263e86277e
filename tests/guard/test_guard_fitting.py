import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from guard_catalog import TOOLS, call, tool
from huggingface_hub import hf_hub_download

from toolcall_guard import EncoderUnavailable, Guard, GuardSettings
from toolcall_guard.settings import DEFAULT_ENCODER
from toolcall_metrics import InputError

CASES = Path(__file__).parents[1] / "cases"
SENTENCES = {
    "start_sprinkler": [
        "Give the garden a drink",
        "The grass is parched, soak it",
        "Water the garden",
        "Sprinklers on",
    ],
    "stop_sprinkler": ["That's enough water", "Stop the sprinklers", "Turn off the water", "Quit watering"],
    "get_rainfall": ["How much rain did we get?", "Was it wet last night?", "Rain total please", "Did it pour?"],
    "delete_photos": ["Delete the camera's photos", "Wipe the pictures", "Clear out the snapshots"],
}
EXAMPLES = [{"query": query, "gold": [call(name)]} for name, queries in SENTENCES.items() for query in queries]
CANCEL = [call("cancel_delivery", delivery_id="DV-301")]
LANGUAGES = {
    "German": ("Storniere bitte die Lieferung {}", "Die Lieferung {} bitte nicht stornieren"),
    "Spanish": ("Cancela la entrega {} por favor", "No canceles la entrega {}"),
    "French": ("Annule la livraison {} s'il te plaît", "N'annule pas la livraison {}"),
    "Italian": ("Annulla la consegna {} per favore", "Non annullare la consegna {}"),
    "Portuguese": ("Cancele a minha entrega {} por favor", "Não cancele a minha entrega {}"),
    "Dutch": ("Annuleer de levering {} alsjeblieft", "Annuleer de levering {} niet"),
}


def test_meaning_is_evidence_where_no_word_matches(fit):
    request, reply = "How heavy was the monsoon?", [call("get_rainfall")]
    assert Guard(TOOLS).check(request, reply).action == "confirm"
    assert fit(TOOLS).check(request, reply).action == "act"


@pytest.mark.parametrize(
    "request_text", ["Tell me a joke", "Any news lately?", "Make me a sandwich", "Who wrote Emma?"]
)
def test_no_tool_acts_on_a_request_in_which_nothing_speaks_for_it(fit, request_text):
    bare = [each["name"] for each in TOOLS if not each["parameters"]["required"]]
    for guard in (Guard(TOOLS), fit(TOOLS)):
        assert [name for name in bare if guard.check(request_text, [call(name)]).action == "act"] == []


def test_a_choice_may_be_given_in_other_words(fit):
    state = {"type": "string", "enum": ["healthy", "damaged", "missing"]}
    guard = fit([tool("set_state", "Set a plant's state.", ["state"], state=state)])
    replies = [[call("set_state", state=each)] for each in state["enum"]]
    actions = [guard.check("Set the plant's state to broken", reply).action for reply in replies]
    assert actions == ["confirm", "act", "confirm"]


def test_examples_teach_other_words_for_a_tool(fit):
    request, reply = "That's enough now", [call("stop_sprinkler")]
    guard = fit(TOOLS, EXAMPLES)
    assert 0 < guard.settings.min_score < 1
    assert [each.check(request, reply).action for each in (Guard(TOOLS), guard)] == ["confirm", "act"]
    assert guard.check("That's a nice dog", reply).action == "confirm"


def test_the_fit_is_stable_whatever_the_examples(fit):
    """Examples like each other's, or contrary ones, must not make the regression's matrix singular."""
    cases = [json.loads(line) for line in (CASES / "guard_sentences.jsonl").read_text("utf-8").splitlines()]
    examples = [{"query": case["request"], "gold": [call(TOOLS[n % 3]["name"])]} for n, case in enumerate(cases[:90])]
    meaning = fit(TOOLS, examples)._known.chooser.meaning
    assert np.linalg.eigvalsh(meaning._kernel(meaning._vectors)).min() > -1e-4
    assert 0.2 < meaning.threshold() <= 0.51


def test_a_fitted_guard_is_saved_as_json_and_loads_offline(fit, tmp_path):
    guard = fit(TOOLS, EXAMPLES)
    guard.save(tmp_path / "guard.json")
    (tmp_path / "tools.json").write_text(json.dumps(TOOLS), encoding="utf-8")
    assert GuardSettings.load(tmp_path / "guard.json") == guard.settings
    code = (
        "from toolcall_guard import Guard; guard = Guard('tools.json', 'guard.json');"
        "print(guard.check('Give the grass a good drink', [{'name': 'start_sprinkler', 'arguments': {}}]).action)"
    )
    offline = {**os.environ, "HF_HUB_OFFLINE": "1"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=offline, capture_output=True, text=True)
    assert done.stdout.strip() == "act", done.stderr


def test_the_encoder_may_be_a_folder(fit, tmp_path):
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        shutil.copy(hf_hub_download(DEFAULT_ENCODER, name, local_files_only=True), tmp_path)
    guard = fit(TOOLS, encoder=tmp_path)
    assert guard.settings.encoder == str(tmp_path.resolve())
    assert guard.check("Has there been much precipitation?", [call("get_rainfall")]).action == "act"
    assert fit(TOOLS, EXAMPLES, encoder=tmp_path).settings.min_score == fit(TOOLS, EXAMPLES).settings.min_score


def test_the_trained_parts_read_no_other_encoder(fit, tmp_path):
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        shutil.copy(hf_hub_download(DEFAULT_ENCODER, name, local_files_only=True), tmp_path)
    with (tmp_path / "model_quantized.onnx").open("ab") as file:
        file.write(b"\x32\x05other")  # The model's doc string, in protobuf.
    guard = fit(TOOLS, EXAMPLES, encoder=tmp_path)
    assert guard._known.chooser.meaning.asks("Water the garden", False) == 0
    assert guard.check("Give the grass a good drink", [call("start_sprinkler")]).action == "act"


def test_an_encoder_that_cannot_be_had_is_never_passed_over(tmp_path):
    with pytest.raises(EncoderUnavailable, match="has no onnx"):
        Guard.fit(TOOLS, encoder=tmp_path)
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("junk")
    with pytest.raises(EncoderUnavailable, match="can't be run"):
        Guard(TOOLS, GuardSettings(encoder=str(tmp_path)))


def test_an_example_of_an_unknown_tool_is_refused():
    with pytest.raises(InputError, match="example 1 calls 'mow'"):
        Guard.fit(TOOLS, [{"query": "Mow", "gold": [call("mow")]}], encoder=None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_another_language_needs_examples_and_its_negation_is_noticed(fit, language):
    asking, refusing = LANGUAGES[language]
    untaught = fit(TOOLS, EXAMPLES).check(asking.format("DV-301"), CANCEL)
    assert untaught.action == "confirm"
    assert f"in {language}, and the guard has no examples" in untaught.reason
    ids = ("DV-7", "AB-88", "X-1204")
    taught = [{"query": asking.format(each), "gold": [call("cancel_delivery", delivery_id=each)]} for each in ids]
    guard = fit(TOOLS, EXAMPLES + taught)
    assert guard.check(asking.format("DV-301"), CANCEL).action == "act"
    assert guard.check(refusing.format("DV-301"), CANCEL).findings[0].code == "negated"


@pytest.mark.parametrize("request_text", ["Nie anuluj dostawy DV-301", "不要取消 DV-301", "Не отменяй delivery DV-301"])
def test_a_language_that_the_guard_does_not_know_never_acts(request_text):
    assert "language" in [finding.code for finding in Guard(TOOLS).check(request_text, CANCEL).findings]


def test_a_second_question_shows_examples_only_of_a_tool_without_values(fit):
    tools = [tool("start_sprinkler", "Start watering the garden."), *TOOLS[1:]]
    guard, offers = fit(tools, EXAMPLES), []
    for request in ("Water the garden please", "Stop the sprinklers please"):
        assert guard.ask(lambda _, offered: offers.append(offered) or [], request).action == "escalate"
    assert offers[1][0]["description"].startswith("Start watering the garden. For example: Water the garden; ")
    assert offers[3][0]["description"] == "Stop watering the garden."


def test_examples_do_not_make_the_name_of_a_thing_a_command(fit):
    tools = [*TOOLS, tool("cancel_order", "Cancel an order.", ["order_id"], order_id={"type": "string"})]
    asking = ("Cancel order 17", "Please cancel my order 17", "Call off order 17", "I want order 17 cancelled")
    guard = fit(tools, EXAMPLES + [{"query": each, "gold": [call("cancel_order", order_id="17")]} for each in asking])
    requests, reply = ("Order 5521 looks fine", "Cancel order 5521"), [call("cancel_order", order_id="5521")]
    assert [guard.check(request, reply).action for request in requests] == ["confirm", "act"]
