"""Cases that are made by rule from the written ones, of kinds that no writer thinks worth writing."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence

from corpus import Case, Domain, Sentence

from toolcall_guard.choice import Chooser
from toolcall_guard.language import lexicon, plain_words, stem
from toolcall_guard.matching import Matcher
from toolcall_metrics import Call

SLIPS, STRAYS, OTHER_THINGS = 10, 12, 6
"""So many for each catalog."""


def with_remarks(domain: Domain, remarks: Sequence[Sentence], dice: random.Random) -> Domain:
    """Some short cases come again beside a remark. A reason changes nothing, and the others undo a request."""
    short = [case for case in domain.cases if case.kind != "mention" and re.fullmatch(r"[^,.:?]{8,50}", case.request)]
    more = []
    for case in dice.sample(short, len(short) // 4) if domain.has_wrong_calls else ():
        remark = dice.choice(remarks)
        opens = remark.label == "before" or (remark.label == "reason" and dice.random() < 0.25)
        first, second = (remark.text, case.request) if opens else (case.request, remark.text)
        request = f"{first}{dice.choice(',,.')} {second[0].lower()}{second[1:]}"
        more.append(Case(request, case.call, case.kind if remark.label == "reason" else "mention"))
    return Domain(domain.tools, domain.cases + more)


def slips(domain: Domain, strays: Sequence[Case], dice: random.Random) -> Iterator[Case]:
    """A request's values in another tool, or any words of a request that was meant for another catalog."""
    own = dice.sample([case for case in domain.cases if case.kind == "right"], SLIPS)
    for case in [*own, *(stray for stray in dice.sample(strays, STRAYS) if stray not in domain.cases)]:
        tool = dice.choice([tool for tool in domain.tools if tool.name != case.call.name])
        words = [word for word in plain_words(case.request)[1:] if word not in lexicon.FUNCTION_WORDS] or [""]
        numbers = [value for value in case.call.arguments.values() if type(value) is int] or [0]
        arguments = {}
        for key in tool.parameters["required"]:
            is_text = tool.parameters["properties"][key]["type"] == "string"
            arguments[key] = case.call.arguments.get(key, dice.choice(words[-2:] if is_text else numbers))
        yield Case(case.request, Call(tool.name, arguments), "other_tool")


def other_things(domain: Domain, words: Matcher, things: Sequence[str], dice: random.Random) -> list[Case]:
    """The tool's verb with a thing that it does not act on."""
    found = []
    for case in (case for case in domain.cases if case.kind == "right"):
        profile = words.catalog.profiles[case.call.name]
        named = [word for word in case.request.split()[1:] if stem(word) in words.things(profile)]
        if len(named) == 1 and stem(thing := dice.choice(things)) not in profile.vocabulary | lexicon.FUNCTION_WORDS:
            found.append(Case(case.request.replace(named[0], thing), case.call, "unasked"))
    return dice.sample(found, min(len(found), OTHER_THINGS))


def model_choices(domain: Domain, chooser: Chooser, dice: random.Random) -> Iterator[Case]:
    """A small model's choices are made up: it gets the plainer requests right, and slips to tools that are near."""
    assert chooser.meaning is not None
    for case in domain.cases:
        scores = chooser.meaning.by_description(case.request)
        near = [name for name in sorted(scores, key=scores.__getitem__, reverse=True) if name != case.call.name]
        is_offered = case.call.name in scores
        if is_offered and scores[case.call.name] + dice.gauss(0, 0.1) > scores[near[0]]:
            yield case
        if not is_offered or dice.random() < 0.4:
            yield Case(case.request, Call(dice.choices(near[:4], (5, 2, 1, 1))[0], {}), "other_tool")
