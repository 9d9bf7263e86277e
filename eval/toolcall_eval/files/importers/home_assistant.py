"""The test sentences of Home Assistant's `intents` repository, with each intent as a tool."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from toolcall_eval.files.documents import read_document
from toolcall_eval.files.importers.home_assistant_answers import Home, Label, domains_of, right_answers
from toolcall_eval.files.importers.imported import EXAMPLES_PER_TOOL, Imported, reading
from toolcall_eval.files.source import AnyPath
from toolcall_metrics import DEFAULT_SYSTEM, InputError, Task, Tool
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import as_list
from toolcall_metrics.normalise import read_number
from toolcall_metrics.violations import find_violations

_NO_ACTION = ("HassNevermind", "HassRespond")
_WHOLE_NUMBERS = frozenset(("position", "brightness", "volume_level", "percentage", "hours", "minutes", "seconds")) | {
    "start_hours",
    "start_minutes",
    "start_seconds",
}
_NUMBERS = _WHOLE_NUMBERS | {"temperature", "volume_step"}
_CLOSED_SETS = ("domain", "device_class", "color")
# Conventions that the labels follow, and that a model could not know from the makers' descriptions.
_CONVENTIONS = {
    "HassTurnOn": "Also opens a cover or valve, locks a lock, and runs a scene or script",
    "HassTurnOff": "Also closes a cover or valve, and unlocks a lock",
    "HassLightSet.temperature": "Candle light is 1900, warm white 2700, cool white 4000 and daylight 6500",
    "HassGetState.state": "Such as on, off, open, closed, locked, unlocked, home, or the name of a place",
}


def import_home_assistant(
    path: AnyPath,
    language: str = "en",
    *,
    intents: Sequence[str] = (),
    examples: int = EXAMPLES_PER_TOOL,
    sample: int | None = None,
) -> Imported:
    """The sentences of one language in a checkout of the repository. `intents` narrows the tools and the tasks."""
    root = Path(path)
    folder = _language_folder(root, language)
    result, home = Imported(), Home()
    declared = read_document(root / "intents.yaml")
    with reading(root / "intents.yaml", "Home Assistant's list of intents"):
        supported = {name: intent for name, intent in declared.items() if intent.get("supported", True)}
    if unknown := [name for name in intents if name not in supported]:
        raise InputError(f"there is no intent {brief(unknown[0])}; use any of {', '.join(supported)}")
    labels = []
    for label in _labels(folder, declared, home, result):
        if label.intent not in supported:
            result.left_out["Home Assistant does not support the intent"] += len(label.sentences)
        elif intents and label.intent not in (*intents, *_NO_ACTION):
            result.left_out["the intent was not chosen"] += len(label.sentences)
        else:
            labels.append(label)
    with reading(root / "intents.yaml", "Home Assistant's list of intents"):
        tools = {
            name: _tool(name, intent, labels, home)
            for name, intent in supported.items()
            if name not in _NO_ACTION and (not intents or name in intents)
        }
    result.tools = tuple(tools.values())
    _add_tasks(result, labels, tools, home, folder.name)
    if not result.tasks:
        raise InputError(f"{folder}: there are no test sentences to import")
    return result.draw(examples, sample)


def _language_folder(root: Path, language: str) -> Path:
    if not (root / "intents.yaml").is_file() or not (root / "tests").is_dir():
        raise InputError(f"{root}: give the folder of the `intents` repository, which has intents.yaml and tests/")
    folders = {folder.name: folder for folder in sorted((root / "tests").glob("[a-z]*")) if folder.is_dir()}
    for name, folder in folders.items():
        if name.lower() == language.lower().replace("_", "-"):
            return folder
    raise InputError(f"{root / 'tests'} has no language {brief(language)}; it has {', '.join(folders) or 'none'}")


def _labels(folder: Path, declared: dict[str, Any], home: Home, result: Imported) -> Iterator[Label]:
    """Reads both layouts: `INTENT/COMBINATION.yaml` with devices of its own, and `DOMAIN_INTENT.yaml`."""
    for file in sorted(folder.rglob("*.yaml")):
        document = read_document(file)
        with reading(file, "a file of Home Assistant's tests"):
            if file.name.startswith("_"):
                if refused := len(document.get("sentences") or ()):
                    result.left_out["it has no label, only that Home Assistant must not match it"] += refused
                continue
            shared = file.parent == folder and (folder / "_fixtures.yaml").is_file() and document["tests"]
            devices = home.take(folder / "_fixtures.yaml" if shared else file)
            for number, test in enumerate(document["tests"] or (), 1):
                intent = test.get("intent") or {"name": file.parent.name, "slots": test.get("slots")}
                combinations = _combinations(declared.get(intent["name"], {}))
                slots = {key: [_typed(key, item) for item in as_list(value)] for key, value in _slots(intent)}
                yield Label(
                    id=f"{file.relative_to(folder).with_suffix('').as_posix()}/{number}",
                    intent=intent["name"],
                    sentences=[str(sentence) for sentence in as_list(test["sentences"])],
                    slots=slots,
                    domains=domains_of(combinations.get(file.stem, {}), "inferred_domains"),
                    devices=devices,
                    response=" ".join(map(str, as_list(test.get("response")))),
                    speaker_area=(intent.get("context") or {}).get("area"),
                )


def _combinations(intent: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Older checkouts only list each combination's slots, which tells us nothing."""
    return {name: found for name, found in (intent.get("slot_combinations") or {}).items() if isinstance(found, dict)}


def _slots(intent: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in (intent.get("slots") or {}).items():
        value = value.get("value") if isinstance(value, dict) else value
        # In the older tests, the name `all` is the parser's way to say that no device was named.
        if as_list(value) and (key, value) != ("name", "all"):
            yield key, value


def _typed(slot: str, value: Any) -> Any:
    if slot not in _NUMBERS:
        return str(value)
    number = read_number(value) if isinstance(value, str) else value
    return value if number is None else int(number) if number == int(number) else number


def _tool(name: str, intent: dict[str, Any], labels: list[Label], home: Home) -> Tool:
    slots = intent.get("slots") or {}
    combinations = _combinations(intent).values()
    properties: dict[str, Any] = {}
    for key, slot in slots.items():
        schema: dict[str, Any] = {"type": "integer" if key in _WHOLE_NUMBERS else "number"}
        if key == "volume_step":
            schema = {"anyOf": [{"type": "string", "enum": ["up", "down"]}, {"type": "integer"}]}
        elif key not in _NUMBERS:
            schema = {"type": "string"}
        if key in _CLOSED_SETS:
            alike = [label for label in labels if label.intent == name or key != "domain"]
            values = {value for label in alike for value in label.slots.get(key, ())}
            for combination in combinations if key == "domain" else ():
                values |= {*domains_of(combination, "inferred_domains"), *domains_of(combination, "name_domains")}
            named = {value for label in alike for value in label.slots.get("name", ())}
            values |= {value for device in home.devices if device.name in named and (value := getattr(device, key, ""))}
            schema |= {"enum": sorted(values)} if values else {}
        properties[key] = schema | {"description": _described(f"{name}.{key}", slot)}
    # A required area may be the speaker's own, which the sentence does not name.
    unnamed = {"area"} if any(combination.get("context_area") for combination in combinations) else set()
    required = [key for key, slot in slots.items() if slot.get("required") and key not in unnamed]
    parameters = {"type": "object", "properties": properties} | ({"required": required} if required else {})
    return Tool(name, _described(name, intent), parameters)


def _described(place: str, entry: dict[str, Any]) -> str:
    return ". ".join(filter(None, (entry.get("description"), _CONVENTIONS.get(place))))


def _add_tasks(result: Imported, labels: list[Label], tools: dict[str, Tool], home: Home, language: str) -> None:
    # One system text for all, since an engine may have to bind its tools anew for each.
    system = "\n".join((DEFAULT_SYSTEM, *home.described()))
    first_use: dict[str, Task] = {}
    for label in labels:
        for number, sentence in enumerate(label.sentences, 1):
            gold, *others = [()] if label.intent in _NO_ACTION else right_answers(label, sentence, tools, home)
            others = [answer for answer in others if not find_violations(answer, result.tools)]
            if not sentence.strip():
                result.left_out["the sentence is empty"] += 1
            elif earlier := first_use.get(sentence.casefold()):
                # Files assume different homes, so one sentence can have two labels. A model can't tell which is meant.
                result.left_out["it repeats a sentence, which accepts both labels"] += 1
                for answer in (gold, *others):
                    if answer not in (earlier.gold, *earlier.also_right) and not find_violations(answer, result.tools):
                        earlier.also_right += (answer,)
            else:
                tags: tuple[str, ...] = ("source:home-assistant", f"language:{language}", f"category:{label.intent}")
                tags += ("kind:single" if gold else "kind:no_call",)
                test = f"{language}/{label.id}"
                task = Task(
                    f"{test}.{number}", sentence, result.tools, gold, tuple(others), system, intent=test, tags=tags
                )
                if result.add(task):
                    first_use[sentence.casefold()] = task
