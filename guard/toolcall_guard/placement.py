"""Whether words that the user did say are all of the value, and in the field that they were meant for."""

from __future__ import annotations

import functools
import re

from toolcall_guard.corrections import is_code
from toolcall_guard.evidence import MONTH_WORDS, Evidence
from toolcall_guard.examples import Habit, Habits
from toolcall_guard.harm import harm_of
from toolcall_guard.kinds import kinds_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.moments import VAGUE_DATES
from toolcall_guard.language.quantities import UNITS
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places
from toolcall_guard.language.words import BREAKS, plain_words, stem, stem_set, word_set
from toolcall_guard.leaves import Field, Leaf, fields_of
from toolcall_guard.profiles import Profile
from toolcall_guard.wording import EMPTY_WORDS

DICTATING = word_set("saying says say reads : called named titled")

_MAKERS = stem_set("artist author writer director composer singer performer band creator")
_NAMES = stem_set("name title label")
_MAKING = stem_set("create make schedule set start book")
_BEFORE_A_NAME = word_set("my our to on from into")
_GENERAL = stem_set("name id number value type text") | lexicon.PARTICLES
_TITLES = word_set("mr mrs ms miss dr doctor prof professor aunt uncle nurse")
_AFTER_DICTATION = word_set("and please thanks thank then but so now here there")
_ENDING_IN_THEIR_KIND = word_set("room city state")
"""As "dining room" and "Mexico City" do."""
_WHEN = re.compile(r" (?:later|tomorrow|tonight|yesterday|earlier|(?:last|next) (?:night|week|month|year))$")


@functools.lru_cache(maxsize=4096)
def leads_of(field: Field, profile: Profile) -> frozenset[str]:
    """The words that announce a field's value: "by" for an artist, "called" for a name, and its own noun."""
    leads = set(field.stems - _GENERAL - profile.verbs)
    if field.stems & _MAKERS:
        leads.add("by")
    if field.stems and field.stems <= _NAMES | profile.name and field.stems & _NAMES:
        # In search_tracks, a title is a track's.
        taken = frozenset().union(*(other.stems for other in fields_of(profile) if other.key != field.key))
        leads.update(("called", "named", "titled"), profile.name - profile.verbs - taken)
    leads.update(*map(lexicon.same_things, leads))
    return frozenset(leads)


def lead_before(text: Text, first: int) -> str:
    """The word that announces a value, apart from an article."""
    return text.word(first - 1 - (text.word(first - 1) in lexicon.DETERMINERS))


def is_announced(text: Text, leaf: Leaf, span: Places) -> bool:
    """Whether a word beside a value marks it as its field's."""
    lead = lead_before(text, span[0])
    return not leads_of(leaf.field, leaf.profile).isdisjoint((lead, stem(lead), stem(text.word(span[-1] + 1))))


def placement_fault(evidence: Evidence, leaf: Leaf, turn: int, habits: Habits) -> str | None:
    """`turn` is the user's turn that gives the value."""
    text, options = evidence.talk.turns[turn].text, evidence.given[leaf][turn]
    if (
        not isinstance(leaf.value, str)
        or leaf.kind not in ("text", "number")
        or leaf.field.node.enum
        or leaf in evidence.loose
    ):
        return None
    faults = [_cut(evidence, leaf, turn, span) or _misplaced(evidence, text, leaf, span, habits) for span in options]
    return faults[0] if all(faults) else None


def _cut(evidence: Evidence, leaf: Leaf, turn: int, span: Places) -> str | None:
    text, used, profile = evidence.talk.turns[turn].text, evidence.used[turn], leaf.profile
    first, last = span[0], span[-1]
    beside = [place for place in (first - 1, last + 1) if place not in used and text.word(place) not in ("", *BREAKS)]
    if first in text.quoted:
        return "is only a part of the quoted text" if text.quoted.intersection(beside) else None
    if not leaf.field.prose and any(_is_hyphenated(text, place, span) for place in beside):
        return "is only a part of the name in the request"
    if leaf.field.prose and text.word(first - 1) in ("not", "never") and first - 1 in beside:
        return f'leaves out the "{text.words[first - 1]}" before it'
    words = text.words[first : last + 1]
    if (
        not leaf.field.prose
        and harm_of(profile) == "high"
        and text.is_name(last)
        and words[-1] not in plain_words(leaf.value)
    ):
        return "is spelt otherwise in the request"
    dictated = text.word(first - 1) in DICTATING
    content = {stem(word) for word in words if word not in EMPTY_WORDS}
    # "On" may be a state, but "it" is no name.
    is_state = not content and words[-1] in ("on", "off", "yes", "no", "thanks", "all")
    if not (dictated or is_state or text.is_name(first)) and len(words) <= 3:
        own = profile.name | leaf.field.stems | (profile.actions if first == 0 else frozenset())
        if own.issuperset(content):
            return "names nothing in particular"
    for place in beside if not leaf.field.prose else ():
        edge = first if place < first else last
        known = text.words[place] in _TITLES | lexicon.FUNCTION_WORDS or text.stems[place] in profile.vocabulary
        is_sequel = place > last and text.words[place].isdigit() and text.word(place + 1) in ("", *BREAKS)
        is_sequel = is_sequel and not any(field.node.types & {"integer", "number"} for field in fields_of(profile))
        is_part = (text.is_name(place) or is_sequel) and text.is_name(edge) and not known and not profile.reads
        if is_part and place not in timed_places(text) and not is_apart(text, place, span, leaf):
            return "is only a part of the name in the request"
    if not leaf.field.prose and not text.is_name(last) and _WHEN.search(" ".join(words)) and not profile.timed:
        return "takes in words that do not belong to it"
    following = text.word(last + 1)
    goes_on = last + 1 in beside and following.isalpha() and following not in lexicon.PREPOSITIONS | _AFTER_DICTATION
    return (
        "stops short of the dictated text"
        if dictated and goes_on and (leaf.field.prose or len(words) > 2 or following in ("when", "if", "because", "is"))
        else None
    )


def timed_places(text: Text) -> set[int]:
    timed = {place for mention in (*text.dates, *text.clocks) if mention.plain for place in mention.places}
    months = {place - 1 for place in timed if text.word(place - 1) in MONTH_WORDS}
    return timed | months | {place for place, word in enumerate(text.words) if word in VAGUE_DATES}


def is_apart(text: Text, place: int, span: Places, leaf: Leaf) -> bool:
    """Whether a word beside a name is plainly none of it: "Ann's PIN", "the garden cam", "the Kind of Blue LP"."""
    word, written = text.words[place], text.written(place, place + 1)
    if text.written(min(place, span[-1]), min(place, span[-1]) + 1).lower().endswith(("'s", "’s")):
        return place > span[-1] and "work" not in kinds_of(leaf.field, leaf.profile)
    is_initials = written.isupper() and len(word) in (2, 3) and word.strip("ivx") != ""
    if is_initials and not text.written(span[0], span[-1] + 1).isupper():
        return place > span[-1]
    letters = re.compile(r"\w*".join(map(re.escape, word)))
    return 1 < len(word) < 5 and any(letters.match(own) for own in leaf.field.stems | leaf.profile.name)


def _is_hyphenated(text: Text, place: int, span: Places) -> bool:
    left = span[-1] if place > span[-1] else place
    return text.text[text.extent(left, left + 1)[1] : text.extent(left + 1, left + 2)[0]] == "-"


def core_of(text: Text, leaf: Leaf, span: Places, habit: Habit | None) -> Places:
    """A name without the words at its ends that only frame it: the command's verb, or "playlist" in "jazz playlist"."""
    profile = leaf.profile
    # Whoever makes a thing may well call it "team meeting".
    names_it = bool(leaf.field.stems & _NAMES and profile.verbs & _MAKING)
    names_it = names_it or not _ENDING_IN_THEIR_KIND.isdisjoint(kinds_of(leaf.field, profile))
    nouns = (profile.name | leaf.field.described) - profile.verbs - _GENERAL if not names_it else frozenset()
    nouns = nouns.union(*map(lexicon.same_things, nouns))

    def frames(place: int) -> bool:
        word = text.words[place]
        if text.is_name(place) or text.word(span[0] - 1) in DICTATING:
            return False
        if habit and place == span[0] and len(span) > 1 and word in _BEFORE_A_NAME - habit.inside:
            return True
        if habit and (word in habit.frame or word in habit.inside):
            return word in habit.frame
        is_verb = (
            place == 0 and text.stems[0] in profile.actions | lexicon.LIGHT_STEMS and len(text.words) > len(span) + 1
        )
        return is_verb or (place == span[-1] and len(span) > 1 and text.stems[place] in nouns)

    first, end = span[0], span[-1] + 1
    while first < end and frames(end - 1):
        end -= 1
    while first < end and frames(first):
        first += 1
    return range(first, end)


def _misplaced(evidence: Evidence, text: Text, leaf: Leaf, span: Places, habits: Habits) -> str | None:
    field, profile = leaf.field, leaf.profile
    habit = habits.get((profile.tool.name, field.key))
    if field.prose or span[0] in text.quoted:
        return None
    if not is_code(leaf) and len(core_of(text, leaf, span, habit)) < len(span):
        return "takes in words that do not belong to it"
    lead, trail, own = lead_before(text, span[0]), text.word(span[-1] + 1), leads_of(field, profile)
    if "by" in own and trail == "by":
        return 'comes before "by" in the request'
    if is_announced(text, leaf, span) or (habit and (lead in habit.leads or leaf.value.lower() in habit.values)):
        return None
    if "time" in kinds_of(field, profile) and (span[-1] in timed_places(text) or text.words[span[-1]] in UNITS):
        return None
    for other in fields_of(profile):
        if other.key == field.key or other.node.kind != "free_text":
            continue
        leads, learnt = leads_of(other, profile) - own, habits.get((profile.tool.name, other.key))
        is_empty = other.key not in evidence.calls[leaf.call].arguments
        announced = text.word(span[0] - 1) == lead and (lead in leads or stem(lead) in leads) and span[0] > 1
        # "My study playlist", but not "Adele songs".
        announced = announced or (
            trail in leads - {"by", "called", "named", "titled"} and lead != text.word(span[0] - 1)
        )
        if announced or (learnt and (leaf.value.lower() in learnt.values or (habit and lead in learnt.leads))):
            return f"is what the request gives for `{other.key}`"
        inside = [place for place in span[1:-1] if text.words[place] in leads and place not in text.quoted]
        if is_empty and any(text.word(place + 1) not in lexicon.FUNCTION_WORDS - {"the"} for place in inside):
            return f"takes in what the request gives for `{other.key}`"
    return None
