"""Is this a request to act now, or only a mention of the action?"""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from toolcall_guard.classifiers import classifier, detector, logistic
from toolcall_guard.decision import Code, Finding
from toolcall_guard.examples import Example
from toolcall_guard.features import answer_features, request_features
from toolcall_guard.grammar import Form, read_form
from toolcall_guard.harm import harm_of
from toolcall_guard.language.glossary import negates
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import word_set
from toolcall_guard.profiles import Profile
from toolcall_metrics.errors import brief

if TYPE_CHECKING:
    from toolcall_guard.meaning import Meaning

CERTAIN = 0.85
"""The chance of a request that counts as the strongest evidence."""

_REASONS = {
    "question": "asks about the action, not for it",
    "statement": "mentions the action, and does not ask for it",
    "negated": "says not to",
    "retracted": "is taken back",
    "reported": "reports what someone said or wants",
    "deferred": "is for later, or on a condition",
}
_LEAST = (0.25, 0.45, 0.55)
"""The chance of a request that a call needs, if its tool reads, changes something, or can do harm."""
_LEAST_ABROAD = (0.15, 0.25, 0.65)
"""The detector has seen less of other languages, so it is trusted less either way."""
_MOST_LIFT = 0.5
"""What the plain encoder may add to the log-odds for a harmful tool. It hears a hint in any remark about a thing."""
_AGREEING = 150
"""The weight, in hundredths, of a word that agrees by itself."""
_THANKING = word_set("thanks thank sorry")
_SEEKING_A_WAY = re.compile(r"\b(?:(?:how|where|way) (?:to|i|(?:do|can|could|should|would) i)|what steps) ")
_LIKE_AN_EXAMPLE = 0.55
_FAINTER = 1
"""By so many log-odds a sentence may be less of a request than its example. Thanks are on the same topic too."""


@dataclass(frozen=True)
class Mood:
    """What a message does with a tool's action."""

    text: Text
    profile: Profile
    objection: Code | None
    """What the grammar alone has against it."""
    features: Collection[str] = ()
    meaning: Meaning | None = None

    @cached_property
    def asks(self) -> float:
        """The chance that it asks for the action now."""
        text, profile = self.text, self.profile
        if self.objection or not text.words or (not profile.reads and "," not in text.words and _is_a_wish(text)):
            return 0
        log_odds = detector("request").log_odds(self.features)
        if self.meaning and text.language == "en":
            most = log_odds + _MOST_LIFT if harm_of(profile) == "high" else math.inf
            log_odds = self.meaning.revised(log_odds, text.text, profile.reads, most)
        chance = logistic(log_odds)
        if profile.records and not profile.reads and _only_tells(text, profile):
            chance += (1 - chance) * classifier("mention").chances(self.features)["statement"]
        return chance

    @property
    def otherwise(self) -> Any:
        """What it most likely does instead, as a finding's code."""
        if self.objection:
            return self.objection
        chances = classifier("mention").chances(self.features)
        if self.profile.reads:
            del chances["question"]
        return max(chances, key=chances.__getitem__)

    def fault(self, least: float | None = None) -> Finding | None:
        """The more harm a tool can do, the surer the request must be."""
        reading, mild, grave = _LEAST if self.text.language == "en" else _LEAST_ABROAD
        usual = reading if self.profile.reads else mild if harm_of(self.profile) == "low" else grave
        if self.asks >= (least or usual):
            return None
        code = self.otherwise
        return Finding(code, f"{brief(self.text.text)} {_REASONS[code]}", self.profile.tool.name)


def read_mood(text: Text, profile: Profile, hidden: Container[int] = (), meaning: Meaning | None = None) -> Mood:
    """`hidden` are the places of what a call carries, such as a dictated message."""
    if text.language != "en":
        spoken = (word for place, word in enumerate(text.words) if place not in hidden)
        if any(negates(word, text.language) for word in spoken):
            return Mood(text, profile, "negated")
    form = read_form(text, profile, hidden) if text.language == "en" else Form()
    if form.objection and (not profile.reads or form.objection in ("negated", "retracted")):
        return Mood(text, profile, form.objection)
    return Mood(text, profile, None, request_features(text, profile, hidden, form), meaning)


def _only_tells(text: Text, profile: Profile) -> bool:
    """It tells of what happened, and not of its being written down."""
    happened = _THANKING.isdisjoint(text.words[:2]) and "never" not in text.words
    return happened and not text.where(profile.verbs) and harm_of(profile) == "low"


def _is_a_wish(text: Text) -> bool:
    """It is about what might have been: "I hope for 5 kg", "I nearly lost it", "wish I could"."""
    opening = [word for word in text.words[:4] if word not in ("i", "we", "am", "are", "just", "really")][:2]
    if opening[:1] == ["wish"]:
        return opening != ["wish", "to"]
    return opening[:1] in (["ideally"], ["nearly"], ["almost"]) or opening in (["hoping", "for"], ["hope", "for"])


def is_as_taught(mood: Mood, examples: Sequence[Example], meaning: Meaning) -> bool:
    """Whether the user's examples ask for this tool in the same indirect way: "how do I order one?"."""
    if mood.otherwise not in ("question", "statement"):
        return False
    profile, own = mood.profile, mood.text
    for example in examples:
        if any(call.name == profile.tool.name for call in example.gold):
            text = Text(example.query, language=own.language)
            opens_alike = mood.otherwise == "statement" or text.words[:1] == own.words[:1]
            opens_alike = opens_alike or all(_SEEKING_A_WAY.search(" ".join(each.words)) for each in (text, own))
            if opens_alike and meaning.likeness_of_wish(example.query, own.text) >= _LIKE_AN_EXAMPLE:
                taught = read_mood(text, profile, (), meaning)
                least = min(meaning.asks(text.text, profile.reads) - _FAINTER, 0)
                asks_as_much = own.language != "en" or meaning.asks(own.text, profile.reads) >= least
                if taught.fault() and taught.otherwise == mood.otherwise and asks_as_much:
                    return True
    return False


def _has_a_yes(words: Sequence[str]) -> bool:
    model = classifier("answer")
    yes = model.labels.index("yes")
    return any(sum(model.weights.get(f"{kind} {word}", [0] * 4)[yes] for kind in "wso") >= _AGREEING for word in words)


def read_answer(text: Text) -> str:
    """How a message answers a proposal: `yes`, `no`, `change` or `other`. A yes must be likelier than all the rest."""
    chances = classifier("answer").chances(answer_features(text))
    refuses = text.language != "en" and any(negates(word, text.language) for word in text.words)
    opening = text.words[: text.words.index(".")] if "." in text.words[1:] else text.words
    # What is left over when nothing speaks against it is no yes: some word must speak for it.
    if chances.pop("yes") >= (0.5 if _has_a_yes(opening[:8]) else 0.9) and not refuses and text.words:
        return "yes"
    return "no" if refuses else max(chances, key=chances.__getitem__)
