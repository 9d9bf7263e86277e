"""What a message's own words say for a tool, and against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from toolcall_guard.clauses import Wording
from toolcall_guard.decision import Finding
from toolcall_guard.language import lexicon
from toolcall_guard.language.words import is_near, stem, word_set
from toolcall_guard.leaves import Leaf
from toolcall_guard.profiles import Catalog, Profile

_LIGHT = lexicon.LIGHT_STEMS
_NOUN_ENDINGS = word_set("er or ion ation ication ment al ent") | {""}
WANTING = word_set("want need")
_SWITCH_FIELDS = word_set("on enabled enable state active power")
_ON, _OFF = lexicon.allies("on") | {"start"}, lexicon.allies("off") | {"stop"}
NAMED = 0.7
"""The fit of a verb's synonym. The verb itself has 1."""
_CLEARLY = 0.25
"""By how much a rival must fit better."""


@dataclass(frozen=True, slots=True)
class Fit:
    """What a message's own words say for one tool."""

    action: float
    thing: float
    detail: float

    @property
    def total(self) -> float:
        return self.action + self.thing + self.detail

    @property
    def names_action(self) -> bool:
        return self.action >= NAMED


@dataclass(frozen=True, slots=True)
class Said:
    """One message, as evidence for a choice of tools."""

    wording: Wording
    called: Collection[str] = ()
    used: Collection[int] = ()
    """The places that give the calls' values."""
    values: Mapping[Leaf, Collection[int]] = field(default_factory=dict)
    """The values that this message gives, and where."""


@dataclass(frozen=True, slots=True)
class Matcher:
    catalog: Catalog
    heard: Mapping[str, Counter[str]]
    """By tool, how many of its examples have each stem."""

    def fit(self, wording: Wording, profile: Profile) -> Fit:
        found: Fit | None = wording.fits.get(profile.tool.name)
        return found or wording.fits.setdefault(profile.tool.name, self._fit(wording, profile))

    def _fit(self, wording: Wording, profile: Profile) -> Fit:
        said, verbs = wording.stems, wording.verbs
        own = (profile.verbs | profile.direction) - _LIGHT
        things = self.things(profile)
        if profile.reads:
            action = NAMED if verbs & (lexicon.READING_STEMS | profile.actions) - _LIGHT or not wording.heads else 0.0
        elif not verbs.isdisjoint(own) or _is_mistyped(verbs, own) or wording.unwanted & profile.opposites:
            action = 1.0
        elif (
            verbs & profile.actions - _LIGHT
            or (profile.suppresses and (wording.unwanted & WANTING or "off" in verbs))
            or (not profile.suppresses and any(_is_root_of(wording.text.stems[head], things) for head in wording.heads))
        ):
            action = NAMED
        elif any(wording.text.word(place - 1) in ("a", "an") for place in wording.text.where(own & said)):
            # As in "give it a restart".
            action = NAMED if wording.heads or not WANTING.isdisjoint(said) else 0.4
        else:
            action = 0.4 * bool(said & (profile.actions | own))
        named = sum(
            not said.isdisjoint(lexicon.same_things(thing))
            or (len(thing) > 4 and (_is_mistyped(said, (thing,)) or any(_is_root_of(w, (thing,)) for w in said)))
            for thing in things
        )
        rest = (said & profile.vocabulary) - profile.actions - profile.direction - things - _LIGHT
        detail = sum(0.3 if word in profile.described else 0.15 for word in rest)
        return Fit(action, (named / len(things)) ** 0.5 if things else 0.0, min(detail, 0.6))

    def better_fit(self, said: Said, profile: Profile, fit: Fit) -> Profile | None:
        """A tool that was not called and fits clearly better, by a word that nothing called accounts for."""
        wording, text = said.wording, said.wording.text
        explained = {text.stems[place] for place in said.used}.union(
            _LIGHT, *(self.catalog.profiles[name].described for name in said.called), profile.described
        )
        words = wording.stems - explained
        rivals = [
            (theirs.total, rival)
            for rival in self.candidates(wording)
            if rival is not profile and rival.tool.name not in said.called
            if not (profile.reads and not rival.reads and not wording.heads)
            if not (rival.reads and not profile.reads and not wording.heads and "?" not in text.words)
            if (theirs := self.fit(wording, rival)).action > fit.action or not words.isdisjoint(rival.described)
            if not (said.used and rival.reads and not rival.root.properties)
            if theirs.thing or not said.used or not self.things(rival) or profile.reads
        ]
        score, best = max(rivals, key=lambda rival: rival[0], default=(0, None))
        return best if score >= max(fit.total + _CLEARLY, 0.9) else None

    def candidates(self, wording: Wording) -> Iterator[Profile]:
        found = {p.tool.name: p for word in wording.stems - _LIGHT for p in self.catalog.pointed_to_by.get(word, ())}
        return (found[name] for name in sorted(found))

    def contrast(self, said: Said, profile: Profile) -> Finding | None:
        """A word by which the examples tell a tool from its reverse, in whatever language: "an" and "aus"."""
        own, text = self.heard.get(profile.tool.name), said.wording.text
        for name, theirs in self.heard.items():
            if own and not profile.opposites.isdisjoint(self.catalog.profiles[name].direction):
                words = {word for place, word in enumerate(text.stems) if place not in said.used and len(word) > 1}
                if sum(theirs[word] for word in words if not own[word]) > sum(own[w] for w in words if not theirs[w]):
                    return fits_better(name, profile.tool.name)
        return None

    def is_as_heard(self, said: Said, profile: Profile) -> bool:
        """Whether some word that gives no value is one of the tool's examples, but for its ending."""
        text, heard = said.wording.text, self.heard.get(profile.tool.name, ())
        roots = {word[:5] for word in heard if len(word) > 2 and word not in lexicon.FUNCTION_WORDS}
        return any(word[:5] in roots for place, word in enumerate(text.stems) if place not in said.used)

    def things(self, profile: Profile) -> frozenset[str]:
        """What the tool's name says that it acts on."""
        things = profile.name - profile.verbs - profile.direction - self.catalog.common
        return things - _LIGHT or things


def opposite(said: Said, profile: Profile, leaves: Collection[Leaf], others: Collection[Profile]) -> Finding | None:
    """A request for the reverse of what the tool, or a two-way value of its call, does. `others` were called too."""
    text, name = said.wording.text, profile.tool.name
    verbs = said.wording.verbs | {verb[2:] for verb in said.wording.verbs if verb.startswith("re") and len(verb) > 5}
    for own, reverse, path in _sides(profile, leaves):
        if verbs.isdisjoint(own) and not path and _is_mistyped(verbs, reverse) and not _is_mistyped(verbs, own):
            return Finding("opposite", f"the request seems to ask for the opposite of {name}", name)
        if not verbs.isdisjoint(own) or (not path and any(reverse & other.direction for other in others)):
            continue
        places = text.where(form for word in reverse & verbs for form in (word, f"re{word}"))
        if places := [place for place in places if path or place not in said.used]:
            done = f"{name} with this `{path}`" if path else name
            return Finding(
                "opposite", f'the request says "{text.words[places[0]]}", and {done} does the opposite', name, path
            )
    return None


def fits_better(rival: str, name: str) -> Finding:
    return Finding("other_tool", f"the request fits {rival} better than {name}", name)


def _sides(profile: Profile, leaves: Collection[Leaf]) -> Iterator[tuple[frozenset[str], frozenset[str], str]]:
    """For the tool and each two-way value: the words for what it does, those for the reverse, and the value's path."""
    if not profile.reads:
        yield profile.direction, profile.opposites, ""
    for leaf in leaves:
        if leaf.kind == "flag" and leaf.required and leaf.field.words:
            last = leaf.field.words[-1]
            yes, no = (
                (_ON, _OFF) if last in _SWITCH_FIELDS else (lexicon.allies(stem(last)), lexicon.opposites(stem(last)))
            )
            yield (yes, no, leaf.path) if leaf.value else (no, yes - profile.name, leaf.path)
        elif leaf.kind == "member" and len(members := leaf.field.node.enum or []) <= 8:
            reverse = lexicon.opposites(word := stem(leaf.value.lower()))
            if any(isinstance(member, str) and stem(member.lower()) in reverse for member in members):
                yield lexicon.allies(word), reverse, leaf.path


def _is_mistyped(said: Collection[str], words: Collection[str]) -> bool:
    alike = [(one, word) for word in words if len(word) > 4 for one in said if one[0] == word[0]]
    return any(is_near(one, word) and not lexicon.is_verb(one) for one, word in alike)


def _is_root_of(word: str, things: Collection[str]) -> bool:
    """As "remind" is to reminder, and "notify" to notification."""
    root = word.removesuffix("y")
    if len(root) <= 3:
        return len(root) == 3 and f"{root}er" in things
    return any(thing.startswith(root) and thing[len(root) :] in _NOUN_ENDINGS for thing in things)
