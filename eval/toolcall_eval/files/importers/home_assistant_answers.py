"""Every call that does what a Home Assistant test expects. Its label is only the one that their parser makes."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from toolcall_eval.files.documents import read_document
from toolcall_metrics import GoldCall, Tool
from toolcall_metrics.json_values import as_list

Choices = dict[str, list[Any]]
"""The right values of each argument, the gold first. `None` means that it may be left out."""

_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
_TARGET = ("name", "area", "floor", "domain", "device_class")
_POSITIONS = {"HassTurnOn": 100, "HassTurnOff": 0}
_SENSED = {"on": "open", "off": "closed"}
_LISTED = re.compile(r"\((\w+(?:, \w+)+)\)")


@dataclass(frozen=True)
class Device:
    name: str
    domain: str
    area: str | None
    device_class: str | None


@dataclass
class Label:
    """One test: sentences that mean the same."""

    id: str
    intent: str
    sentences: list[str]
    slots: Choices
    domains: list[str]
    """The domains that sentences of this form may imply."""
    devices: list[Device]
    response: str
    speaker_area: str | None


@dataclass
class Home:
    """The devices, areas and floors of all of a language's tests."""

    devices: list[Device] = field(default_factory=list)
    areas: list[str] = field(default_factory=list)
    floors: list[str] = field(default_factory=list)
    _by_file: dict[Path, list[Device]] = field(default_factory=dict)

    def take(self, file: Path) -> list[Device]:
        """Add what a file declares. Returns its devices."""
        if file not in self._by_file:
            document = read_document(file)
            areas = {area.get("id", area["name"]): str(area["name"]) for area in document.get("areas") or ()}
            self.areas += areas.values()
            self.floors += [str(floor["name"]) for floor in document.get("floors") or ()]
            self._by_file[file] = [
                Device(
                    str(entity["name"]),
                    entity.get("domain") or entity["id"].partition(".")[0],
                    areas.get(entity.get("area")),
                    (entity.get("attributes") or {}).get("device_class"),
                )
                for entity in document.get("entities") or ()
            ]
            self.devices += self._by_file[file]
        return self._by_file[file]

    def described(self) -> list[str]:
        devices = [f"{device.name} ({device.domain})" for device in self.devices]
        parts = {"floors": self.floors, "areas": self.areas, "devices": devices}
        return [f"{kind}: {', '.join(sorted(set(names)))}" for kind, names in parts.items() if names]


def domains_of(combination: dict[str, Any], key: str) -> list[str]:
    listed = combination.get(key) or []
    groups = listed.values() if isinstance(listed, dict) else [listed]
    return [domain for group in groups for domain in as_list(group)]


def right_answers(label: Label, sentence: str, tools: dict[str, Tool], home: Home) -> list[tuple[GoldCall, ...]]:
    """The makers' answer, and then the others that are fair."""
    properties = tools[label.intent].parameters["properties"]
    labelled = _labelled(label, sentence, properties, home)
    calls = [
        (label.intent, target | duration | start)
        for choices in (labelled, *_by_name(labelled, sentence, properties, home))
        for target in [{key: values for key, values in choices.items() if key.removeprefix("start_") not in _SECONDS}]
        for duration, start in itertools.product(_durations(choices, ""), _durations(choices, "start_"))
    ]
    if label.intent in _POSITIONS and "HassSetPosition" in tools and {"cover", "valve"} & {*labelled.get("domain", ())}:
        calls += [("HassSetPosition", choices | {"position": [_POSITIONS[label.intent]]}) for _, choices in calls]
    return [(_call(name, choices),) for name, choices in calls]


def _labelled(label: Label, sentence: str, properties: dict[str, Any], home: Home) -> Choices:
    choices = {key: list(values) for key, values in label.slots.items()}

    def allow(key: str, *values: Any) -> None:
        if key in properties:
            choices.setdefault(key, [None]).extend(values)

    if "domain" not in properties:
        # The older tests note the domain that they matched, even for an intent that takes none.
        choices.pop("domain", None)
    elif "domain" not in choices and label.domains:
        # The label leaves it to the parser. The expected response names the devices, and so tells which it was.
        answered = {device.domain for device in label.devices if device.name in label.response}
        domains = [domain for domain in label.domains if domain in answered] or label.domains
        choices["domain"] = list(domains) if len(domains) == 1 else [None, *domains]
    if "name" in choices or "device_class" in choices or len(properties.get("domain", {}).get("enum", ())) == 1:
        allow("domain", None)
    if label.speaker_area in choices.get("area", ()) and not _says(sentence, label.speaker_area):
        choices["area"].insert(0, None)
    for device in label.devices:
        if device.name in label.slots.get("name", ()):
            allow("domain", device.domain)
            allow("device_class", None, device.device_class)
            # To ask for the device's state answers a question about one state, too.
            allow("state", None)
            if device.domain == "binary_sensor":
                allow("state", *(_SENSED.get(state) for state in label.slots.get("state", ())))
            if "area" not in label.slots:
                allow("area", device.area, *(area for area in home.areas if _says(sentence, area)))
    if "media_class" not in choices and (listed := _LISTED.search(str(properties.get("media_class")))):
        allow("media_class", *listed[1].split(", "))
    for key in ("brightness", "volume_level"):
        if choices.get(key) == [1] and "1" not in sentence:
            # Their word for "the lowest".
            allow(key, 0)
    return choices


def _by_name(choices: Choices, sentence: str, properties: dict[str, Any], home: Home) -> Iterator[Choices]:
    """`The kitchen light` is labelled with an area and a domain, but another test may have a device of that name."""
    if "name" in choices or "name" not in properties:
        return
    if "start_minutes" in properties and "area" in choices:
        # `The kitchen timer` may as well be the timer's name.
        yield choices | {"name": choices["area"], "area": [None]}
    rest = {key: [None, *values] if key in _TARGET else values for key, values in choices.items()}
    names = {device.name for device in home.devices if device.domain in choices.get("domain", ())}
    if said := sorted(name for name in names if _says(sentence, name)):
        yield rest | {"name": said}


def _durations(choices: Choices, prefix: str) -> list[Choices]:
    """The labelled duration, and the same in other units: 90 minutes are 1 hour and 30 minutes."""
    given = {unit: choices[prefix + unit][0] for unit in _SECONDS if prefix + unit in choices}
    splits = [given]
    if given and all(isinstance(amount, int) for amount in given.values()):
        for units in (("hours", "minutes", "seconds"), ("minutes", "seconds"), ("seconds",)):
            left, split = sum(amount * _SECONDS[unit] for unit, amount in given.items()), {}
            for unit in units:
                split[unit], left = divmod(left, _SECONDS[unit])
            if (split := {unit: amount for unit, amount in split.items() if amount}) not in splits:
                splits.append(split)
    return [
        {prefix + unit: [split[unit]] if split.get(unit) else [None, 0] for unit in _SECONDS} if split else {}
        for split in splits
    ]


def _says(sentence: str, name: str | None) -> bool:
    return name is not None and name.casefold() in sentence.casefold()


def _call(name: str, choices: Choices) -> GoldCall:
    distinct = {key: list(dict.fromkeys(values)) for key, values in choices.items()}
    arguments = {key: values[0] for key, values in distinct.items() if values[0] is not None}
    return GoldCall(name, arguments, {key: values[1:] for key, values in distinct.items() if values[1:]})
