"""What a catalog's names, descriptions and schemas say about each tool, worked out once."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from toolcall_guard.clauses import is_noun
from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import name_words, plain_words, stem, stem_set, word_set
from toolcall_metrics import Tool
from toolcall_metrics.schemas import Node, schema_of

_RECORDING = frozenset(map(stem, lexicon.RECORDING_VERBS))
_SUPPRESSING = frozenset(map(stem, lexicon.UNDOING_VERBS)) | stem_set(
    "off mute silence block close lock freeze decline reject hide snooze"
)
_ONLY_READING = stem_set("look search find show read say report calculate fetch retrieve")
_UNDOING = frozenset(map(stem, lexicon.UNDOING_VERBS - {"pause", "stop", "refund", "revert", "undo", "clear"}))
_GETTING_RID = stem_set("kill kick ditch drop scrap bin chuck axe nix nuke remove rid")
_MAKING = stem_set("add create make send post place take start")
_ASKING_NAMES = word_set("is are has can who what whats where when how")
_LOOKED_UP = word_set("status info history details list search lookup get level usage count")
_KINDS_OF_THING = word_set("mail email message order file note ticket call text")
_NEVER_NOUNS = word_set("set update change clear delete create add remove share rename move save send cancel start")
_TIMED_TOOLS = stem_set(
    "schedule reminder remind timer event meeting appointment snooze todo task alarm book reserve reservation ride trip"
)
_TIMED_FIELDS = stem_set("date time when at day hour start begin until due deadline schedule delay datetime timestamp")
_FIRST_SENTENCE = re.compile(r"[.\n](?:\s|$)")
_DEEPEST_FIELD = 3


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """The words of one tool, as stems."""

    tool: Tool
    root: Node
    summary: str
    """Its description's first sentence."""
    verbs: frozenset[str]
    """The verb of its name and those of its description."""
    name: frozenset[str]
    described: frozenset[str]
    """The words of its name and of its summary."""
    choices: frozenset[str]
    """The words of its enums' members."""
    actions: frozenset[str]
    """Its verbs and their synonyms."""
    direction: frozenset[str]
    """Words for the way in which it changes something, such as on and enable."""
    opposites: frozenset[str]
    vocabulary: frozenset[str]
    """Every word that could point to it."""
    reads: bool
    """It only looks something up, so a question may be a request for it."""
    records: bool
    """It writes down what happened, so a statement about the past may be a request for it."""
    suppresses: bool
    """It stops or removes something, so "I don't want ..." may be a request for it."""
    timed: bool
    """It takes a time, so "tomorrow" need not put it off."""


@dataclass(frozen=True, slots=True)
class Catalog:
    profiles: dict[str, Profile]
    named_by: dict[str, list[Profile]]
    """The tools that have a stem in their names."""
    pointed_to_by: dict[str, list[Profile]]
    """The tools that have a stem in their vocabularies."""
    verbs: frozenset[str]
    """Plain verbs that may open a command: everyday ones, and the catalog's own."""
    common: frozenset[str]
    """Stems in the name of nearly every tool, such as a product's, which tell none apart."""


def profile_catalog(tools: Sequence[Tool]) -> Catalog:
    profiles = {tool.name: profile_tool(tool) for tool in tools}
    named_by: dict[str, list[Profile]] = {}
    pointed_to_by: dict[str, list[Profile]] = {}
    verbs = set(lexicon.VERBS)
    for name, profile in profiles.items():
        verbs.update(word for word in name_words(name) if stem(word) in profile.verbs)
        for index, words in ((named_by, profile.name), (pointed_to_by, profile.vocabulary)):
            for word in words:
                index.setdefault(word, []).append(profile)
    common = frozenset(word for word, named in named_by.items() if len(named) > max(3, 0.7 * len(profiles)))
    return Catalog(profiles, named_by, pointed_to_by, frozenset(verbs), common)


def profile_tool(tool: Tool) -> Profile:
    root = schema_of(tool).root
    named = name_words(tool.name)
    summary = _FIRST_SENTENCE.split(tool.description, maxsplit=1)[0]
    told = plain_words(summary)
    described_verbs = _described_verbs(told)
    name_verb = _name_verb(named, described_verbs)
    is_phrasal = len(named) > 1 and named[-1] in ("in", "out")
    if is_phrasal:
        name_verb = stem(named[-2])
    joined = [stem(word) for before, word in itertools.pairwise(named) if before in ("and", "or")]
    verbs = frozenset(verb for verb in (name_verb, *described_verbs, *filter(lexicon.is_verb, joined)) if verb)
    name = content_stems(named) | (lexicon.PARTICLES & set(named)) | set(named[-1:] * is_phrasal)
    described = name | content_stems(told)
    fields = list(_fields(root, _DEEPEST_FIELD))
    keys = {stem(word) for key, _ in fields for word in name_words(key)}
    members = content_stems(
        word for _, node in fields for member in node.enum or () for word in name_words(str(member))
    )
    details = content_stems(word for _, node in fields for word in plain_words(node.description))
    main_verb = name_verb or next(iter(described_verbs), "")
    # In "Release the lock of a door", "lock" is nothing that the tool does.
    text = Text(summary)
    done = name | content_stems(word for place, word in enumerate(text.words) if not is_noun(text, place))
    direction, opposites = _direction(name, main_verb, done | members | (lexicon.PARTICLES & set(told[:3])))
    actions = frozenset(word for verb in verbs for word in lexicon.synonyms(verb)) - opposites
    if main_verb in _MAKING:
        # To add a comment is to comment.
        roots = {root for word in name - verbs for root in (word, word.removesuffix("er")) if lexicon.is_verb(root)}
        actions |= (
            {same for root in roots - lexicon.READING_STEMS for same in lexicon.synonyms(root)}
            - lexicon.READING_STEMS
            - opposites
        )
    undoes = not _UNDOING.isdisjoint(verbs)
    if undoes:
        # People have many words for getting rid of a thing, and use them all for each way of doing so.
        actions |= _GETTING_RID - opposites
    things = described | content_stems(keys) | members
    reads = lexicon.READING_STEMS.issuperset(verbs.intersection(joined)) and _reads(tool, name_verb, described_verbs)
    return Profile(
        tool=tool,
        root=root,
        summary=summary,
        verbs=verbs,
        name=name,
        described=described,
        choices=members,
        actions=actions,
        direction=direction,
        opposites=opposites,
        vocabulary=frozenset(same for word in things for same in lexicon.same_things(word))
        | actions
        | direction
        | details
        | content_stems(plain_words(tool.description)),
        reads=reads if tool.read_only is None else tool.read_only,
        records=not is_phrasal and (main_verb in _RECORDING or not _RECORDING.isdisjoint(described_verbs[:1])),
        suppresses=undoes or not _SUPPRESSING.isdisjoint(name),
        timed=bool(_TIMED_TOOLS & name or _TIMED_FIELDS & keys)
        or any(node.format in ("date", "time", "date-time") or "HH:MM" in node.description for _, node in fields),
    )


def content_stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if word not in lexicon.FUNCTION_WORDS)


def _name_verb(words: list[str], described: list[str]) -> str:
    if words and words[0] in _ASKING_NAMES:
        return "get"
    if described and described[0] in map(stem, words):
        return described[0]
    # In order_status the first word is a noun.
    if len(words) > 1 and words[-1] in _LOOKED_UP and words[0] not in lexicon.READING_VERBS | _NEVER_NOUNS:
        return "get"
    if described and described[0] not in lexicon.READING_STEMS:
        # In next_track, "track" is no verb.
        words = words[:1] + [word for word in words[1:] if word not in lexicon.READING_VERBS]
    if len(words) > 1 and words[0] in _KINDS_OF_THING and words[1] in lexicon.VERBS - _KINDS_OF_THING:
        words = words[1:]
    prefixed = (word for word in words if word in lexicon.VERBS or word[2:] in lexicon.VERBS)
    return next((stem(word) for word in prefixed if lexicon.is_verb(stem(word))), "")


def _described_verbs(words: list[str]) -> list[str]:
    """The verbs that open a description, as in "Turn on, open or activate a device"."""
    while words and words[0] in ("this", "tool", "function", "use", "used", "to", "will", "it", "a"):
        words = words[1:]
    if len(words) > 1 and words[0].endswith("ly") and not lexicon.is_verb(stem(words[0])):
        words = words[1:]
    if not words or not (lexicon.is_verb(stem(words[0])) or (len(words) > 1 and words[1] in lexicon.DETERMINERS)):
        return []
    opening = list(itertools.takewhile(lambda word: word not in lexicon.DETERMINERS, words[1:8]))
    listed = opening[: opening.index("or") + 2] if "or" in opening else []
    return [stem(words[0]), *filter(lexicon.is_verb, map(stem, listed))]


def _reads(tool: Tool, name_verb: str, described_verbs: list[str]) -> bool:
    """Only a tool that is known to read is taken to."""
    described = next(iter(described_verbs), "")
    if tool.harm == "high":
        return False
    if name_verb in lexicon.READING_STEMS:
        # check_in, return_item and a get_ride that calls a taxi change something.
        is_phrasal = name_words(tool.name)[:2] in (["check", "in"], ["check", "out"])
        is_ambiguous = name_verb in ("return", "giv", "tell", "say", "answer", "review") and name_verb == described
        does_more = lexicon.is_verb(described) and described not in lexicon.READING_STEMS | {"report", "run", "pull"}
        return not (is_phrasal or is_ambiguous or does_more)
    if described in lexicon.READING_STEMS or (described == "report" and name_verb != "report"):
        # "Returns the new id" says nothing about what create_user does.
        return not name_verb or (described in _ONLY_READING and name_verb not in _SUPPRESSING)
    return not described and tool.description.lower().startswith(("the ", "current ", "latest ", "how ", "what "))


def _direction(name: frozenset[str], verb: str, own: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    sided = (name & (lexicon.PARTICLES | {"next", "previous", "in", "out"})) or frozenset((verb,) if verb else ())
    direction = frozenset(ally for word in sided for ally in lexicon.allies(word))
    opposites = frozenset(other for word in sided for other in lexicon.opposites(word))
    # A tool that is described as opening or closing does both.
    return direction - opposites, opposites - own


def _fields(node: Node, depth: int) -> Iterator[tuple[str, Node]]:
    for key, child in node.properties.items():
        inner = child.item() if "array" in child.types else child
        yield key, inner
        if depth:
            yield from _fields(inner, depth - 1)
