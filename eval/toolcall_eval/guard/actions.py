"""Whether the tool that was called is the one that the request asks for."""

from __future__ import annotations

from toolcall_eval.guard import lexicon
from toolcall_eval.guard.clauses import Clause
from toolcall_eval.guard.commands import is_retraction
from toolcall_eval.guard.decision import Finding
from toolcall_eval.guard.profiles import Profile
from toolcall_eval.guard.reading import Reading
from toolcall_eval.guard.words import BREAKS, is_near, name_words, stem, stem_set, word_set

_PARTICLES = word_set("on off up down")
_SWITCHING = word_set("turn switch put flip flick power shut back leave keep crank bump")
_AFTER_PARTICLE = BREAKS | word_set("in please at to for now and again but then so") | {""}
_INSPECTING = word_set("list show check read view display find search look")
_VAGUE = stem_set("get set make put take turn do go use run give tell new one current switch change")
_UNDOING = frozenset(map(stem, lexicon.UNDOING_VERBS))
_MAKING = frozenset(map(stem, lexicon.MAKING_VERBS))
_ON, _OFF = lexicon.allies("on") | {"start"}, lexicon.allies("off") | {"stop"}


def check_tool(reading: Reading, call: int) -> Finding | None:
    """Why the request seems to ask for something else than this tool, if it does."""
    profile = reading.profile(call)
    clauses = standing_clauses(reading)
    said = spoken_stems(reading, clauses)
    return (
        _opposite(reading, call, clauses)
        or _other_action(reading, call, clauses)
        or _other_tool(reading, profile, said)
        or _unrelated(reading, call)
    )


def standing_clauses(reading: Reading) -> list[Clause]:
    """The commands that were not taken back or, failing those, whatever else was not denied."""
    last = max((n for n, clause in enumerate(reading.clauses) if n and is_retraction(reading, clause)), default=0)
    for clauses in (reading.clauses[last:], reading.clauses):
        if any(clause.mood == "command" for clause in clauses):
            return [clause for clause in clauses if clause.mood in ("command", "fragment")]
    return [clause for clause in reading.clauses if clause.mood != "negated"]


def spoken_stems(reading: Reading, clauses: list[Clause]) -> set[str]:
    """The stems of the clauses, without "on" and "up" where they are only prepositions."""
    return {
        reading.stems[place]
        for clause in clauses
        for place in clause.places
        if reading.words[place] not in _PARTICLES or _is_particle(reading, place)
    } - {""}


def _is_particle(reading: Reading, place: int) -> bool:
    request = reading.request
    return (
        request.words[place] == "off"
        or request.word(place - 1) in _SWITCHING
        or request.word(place + 1) in _AFTER_PARTICLE
    )


def _opposite(reading: Reading, call: int, clauses: list[Clause]) -> Finding | None:
    profile = reading.profile(call)
    said = spoken_stems(reading, [clause for clause in clauses if clause.mood in ("command", "fragment")])
    sides = [] if profile.reads else [(profile.poles, profile.opposites, "")]
    for leaf in reading.leaves:
        if leaf.call != call:
            continue
        if isinstance(leaf.value, bool) and leaf.required and name_words(leaf.key)[-1:] in (["on"], ["enabled"], ["enable"], ["state"], ["active"], ["power"]):  # fmt: skip
            sides.append((_ON, _OFF, leaf.path) if leaf.value else (_OFF, _ON, leaf.path))
        elif isinstance(leaf.value, str) and leaf.node.enum is not None:
            word = stem(leaf.value.lower())
            others = lexicon.opposites(word)
            if any(isinstance(member, str) and stem(member.lower()) in others for member in leaf.node.enum):
                sides.append((lexicon.allies(word), others, leaf.path))
    for own, others, path in sides:
        against = said & others
        if against and said.isdisjoint(own) and (path or not _explained(reading, against, call)):
            word = reading.request.words[min(reading.request.where(against) or [0])]
            done = f"{profile.tool.name} with this `{path}`" if path else profile.tool.name
            return Finding(
                "opposite", f'the request says "{word}", and {done} does the opposite', profile.tool.name, path
            )
    return None


def _explained(reading: Reading, stems: set[str], call: int) -> bool:
    """Whether another call of the same answer does what these words ask."""
    others = (
        reading.profile(number)
        for number in range(len(reading.calls))
        if reading.calls[number].name != reading.calls[call].name
    )
    return any(not stems.isdisjoint(other.poles) and not other.name & reading.profile(call).name for other in others)


def _other_action(reading: Reading, call: int, clauses: list[Clause]) -> Finding | None:
    """A command to cancel, to inspect or to edit, answered by a tool that does nothing of the kind."""
    profile = reading.profile(call)
    commands = [clause for clause in clauses if clause.mood == "command" and clause.head < clause.end]
    verbs = [reading.words[clause.head] for clause in commands]
    if not verbs or not all(_is_other_kind(verb, profile) for verb in verbs):
        return None
    return Finding(
        "other_action", f'the request says "{verbs[0]}", which {profile.tool.name} does not do', profile.tool.name
    )


def _is_other_kind(verb: str, profile: Profile) -> bool:
    if stem(verb) in profile.vocabulary or stem(verb) in profile.poles:
        return False
    if profile.reads:
        return verb in lexicon.CHANGING_VERBS and verb not in (
            "open",
            "turn",
            "switch",
            "change",
            "play",
            "call",
            "start",
        )
    if verb in lexicon.UNDOING_VERBS:
        return not profile.suppresses and not (profile.vocabulary & _UNDOING) and not _takes_a_switch(profile)
    if verb in lexicon.EDITING_VERBS:
        return not profile.verbs.isdisjoint(_MAKING | _UNDOING)
    if verb in lexicon.CHANGING_VERBS and not profile.verbs.isdisjoint(_UNDOING):
        return verb not in ("turn", "switch", "shut", "close", "call", "set", "reset")
    return verb in _INSPECTING and verb != "find"


def _takes_a_switch(profile: Profile) -> bool:
    return any(
        ("boolean" in node.types and key in profile.root.required) or "off" in (node.enum or ())
        for key, node in profile.root.properties.items()
    )


def _other_tool(reading: Reading, profile: Profile, said: set[str]) -> Finding | None:
    """A rival whose name the request spells out, where nothing in it speaks for the tool that was called."""
    called = {call.name for call in reading.calls}
    heard = set(reading.request.places)
    own = {word for word in profile.name if not lexicon.cues(word).isdisjoint(heard)} | (profile.described & heard)
    rivals = {
        rival.tool.name: rival for word in sorted(said - _VAGUE) for rival in reading.catalog.named_by.get(word, ())
    }
    for name, rival in rivals.items():
        theirs = (rival.name & said) - profile.vocabulary - profile.poles - _VAGUE
        if (
            name in called
            or not theirs
            or any(theirs <= reading.catalog.profiles[other].vocabulary for other in called)
        ):
            continue
        mine = own - rival.described - _VAGUE
        if not mine and (len(rival.name & said) > 1 or rival.name & profile.name - _VAGUE or not own - _VAGUE):
            return Finding("other_tool", f"the request fits {name} better than {profile.tool.name}", profile.tool.name)
    return None


def _unrelated(reading: Reading, call: int) -> Finding | None:
    """No word of the request points to the tool. Its values can't stand in for that if they are only copied text."""
    profile, request = reading.profile(call), reading.request
    pointing = (profile.vocabulary | profile.poles | profile.opposites) - _VAGUE
    if not pointing.isdisjoint(request.places) or any(word in pointing for word in request.words):
        return None
    if any(is_near(word, own) for word in request.stems for own in profile.described):
        return None
    if any(leaf.call == call and (leaf.node.kind == "constrained" or not leaf.value.isalpha()) for leaf in reading.leaves if isinstance(leaf.value, str) or leaf.node.kind == "constrained"):  # fmt: skip
        return None
    return Finding("unrelated", f"nothing in the request points to {profile.tool.name}", profile.tool.name)
