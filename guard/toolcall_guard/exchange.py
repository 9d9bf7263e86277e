"""Whether a tool is asked for now: by the request itself, or by the exchange that the request continues."""

from __future__ import annotations

from toolcall_guard.decision import Finding
from toolcall_guard.grammar import has_condition, read_form
from toolcall_guard.harm import harm_of
from toolcall_guard.hearing import Hearing
from toolcall_guard.language import lexicon
from toolcall_guard.language.words import BREAKS, stem, word_set
from toolcall_guard.matching import opposite
from toolcall_guard.moods import read_answer
from toolcall_guard.profiles import Profile
from toolcall_guard.proposals import is_open, orders_it, other_proposal, unasked_earlier, was_asked
from toolcall_metrics.errors import brief

Faults = tuple[Finding | None, Finding | None]
"""Why nothing is asked for now, and why not this tool."""

_PICKING = word_set("other another first second third last latter former same again too also")
_OBJECTING = word_set("no nope not actually instead rather but change wait sorry only different another")
_AROUND_A_VALUE = (
    lexicon.DETERMINERS | lexicon.PREPOSITIONS | word_set("it is that no oh sorry please thanks and i meant actually")
)
_AGAIN = word_set("too also as well same again likewise")
_AGAINST = ("negated", "retracted", "deferred")


def request_faults(hearing: Hearing, profile: Profile) -> Faults:
    if hearing.answer == "yes":
        return _approval_faults(hearing, profile)
    command, tool = hearing.mention(hearing.talk.last, profile), hearing.other_tool(profile)
    if all(turn.role == "system" for turn in hearing.talk.turns[:-1]):
        return command, tool
    if tool and tool.code == "unrelated" and orders_it(hearing, hearing.talk.last, profile):
        tool = None
    said, has_news = hearing.said(hearing.talk.last), _has_news(hearing, profile)
    names_action = hearing.fit(hearing.talk.last, profile).names_action
    stands_alone = not command and not tool and (names_action or profile.reads or _is_complete(hearing, profile))
    objects = hearing.answer == "no" or (hearing.answer == "change" and not profile.reads)
    is_bare = hearing.answer == "no" and len(said.wording.stems) < 2 and (was_asked(hearing) or not names_action)
    if objects and not has_news and (is_bare or not stands_alone or _refuses_it(hearing, profile)):
        request = hearing.talk.request
        refuses = hearing.answer == "no" or not lexicon.NEGATIONS.isdisjoint(request.words)
        message = f"{brief(request.text)} does not approve the call"
        return Finding("declined" if refuses else "unrelated", message, profile.tool.name), None
    if stands_alone or (tool and tool.code in ("opposite", "other_tool") and not profile.reads):
        return command, tool
    picks = not _PICKING.isdisjoint(hearing.talk.request.words) and harm_of(profile) == "low"
    adds_nothing = not (has_news or picks or profile.reads)
    if adds_nothing and (command or tool):
        return command, tool
    if adds_nothing and (hearing.answer == "no" or was_asked(hearing)):
        return None, _no_answer(hearing, profile)
    if command and not ((has_news or picks) and _answers_in_kind(hearing, profile, command)):
        return command, tool
    repeats = not command or hearing.answer in ("no", "change") or not _AGAIN.isdisjoint(hearing.talk.request.words)
    return None, unasked_earlier(hearing, profile, repeats=repeats)


def unheeded_correction(hearing: Hearing) -> Finding | None:
    """The user objected to the last proposal but one, and the call has nothing of what they said instead."""
    talk, given, turn = hearing.talk, hearing.evidence.given, hearing.talk.last - 2
    if hearing.answer != "yes" or turn < 2 or talk.turns[turn].role != "user" or not talk.prompt(turn):
        return None
    before, after = hearing.given_in(turn - 1), hearing.given_in(turn + 1)
    # Values that the last proposal repeats are approved, whatever came before.
    if len(after) == len(given) or hearing.given_in(turn) or not before or after.keys() - before.keys():
        return None
    if read_answer(talk.turns[turn].text) != "change":
        return None
    message = f"the call has nothing of the correction {brief(talk.turns[turn].written)}"
    return Finding("unused_value", message, hearing.calls[0].name)


def _approval_faults(hearing: Hearing, profile: Profile) -> Faults:
    """A yes approves what was proposed, and may go on to ask for something of its own."""
    name, last, request = profile.tool.name, hearing.talk.last, hearing.talk.request
    is_pending = is_open(hearing, profile)
    unasked = (
        other_proposal(hearing, profile) or unasked_earlier(hearing, profile, approved=True) if is_pending else None
    )
    if is_pending and not unasked and not hearing.fit(last, profile).names_action:
        put_off = Finding("deferred", f"{brief(request.text)} agrees on a condition", name)
        return put_off if has_condition(request) else None, opposite(hearing.said(last), profile, (), ())
    command, tool = hearing.mention(last, profile), hearing.other_tool(profile)
    if (tool and tool.code == "opposite") or (not tool and (not command or command.code in _AGAINST)):
        return command, tool
    return (None, unasked) if is_pending else (Finding("statement", "nothing was proposed to agree to", name), None)


def _is_complete(hearing: Hearing, profile: Profile) -> bool:
    """Whether a request that does not name the action is more than a reply or a fragment, such as "same for 91"."""
    said = hearing.said(hearing.talk.last)
    if hearing.fit(hearing.talk.last, profile).thing:
        return bool(said.wording.heads) or not was_asked(hearing)
    has_values = all(leaf in said.values for leaf in hearing.evidence.leaves)
    return has_values and bool(said.wording.heads) and _AGAIN.isdisjoint(said.wording.text.words)


def _no_answer(hearing: Hearing, profile: Profile) -> Finding:
    return Finding("unrelated", f"{brief(hearing.talk.request.text)} does not approve the call", profile.tool.name)


def _refuses_it(hearing: Hearing, profile: Profile) -> bool:
    """Whether the request objects to a proposal of this tool, and does not simply order it."""
    wording = hearing.said(hearing.talk.last).wording
    orders = any(wording.text.stems[head] in profile.actions for head in wording.heads[:1])
    if profile.reads or (orders and _OBJECTING.isdisjoint(wording.text.words)) or not is_open(hearing, profile):
        return False
    return unasked_earlier(hearing, profile, approved=True) is None


def _has_news(hearing: Hearing, profile: Profile) -> bool:
    """Whether the request gives a value, other than one that the assistant has just proposed."""
    last = hearing.talk.last
    is_choice = not {"or", "which"}.isdisjoint(hearing.talk.turns[last - 1].text.words)
    doubts = hearing.answer in ("no", "change") or (was_asked(hearing) and not profile.reads)
    proposed = hearing.given_in(last - 1).keys() - hearing.picks.keys() if doubts and not is_choice else ()
    return any(leaf.profile is profile and leaf not in proposed for leaf in hearing.said(last).values)


def _answers_in_kind(hearing: Hearing, profile: Profile, mention: Finding) -> bool:
    """A value is often supplied by what is no command: "it is 4471", "no, we are three"."""
    said, text = hearing.said(hearing.talk.last), hearing.talk.request
    if not hearing.answer or (not profile.reads and read_form(text, profile, said.used).objection):
        return False
    rest = [word for place, word in enumerate(text.words) if place not in said.used and word not in BREAKS]
    if said.used and _AROUND_A_VALUE.issuperset(rest) and (rest or hearing.answer != "no"):
        return hearing.answer in ("no", "change") or is_open(hearing, profile) or profile.reads
    if said.used and _AGAIN.intersection(rest) and (_AROUND_A_VALUE | _AGAIN | profile.vocabulary).issuperset(rest):
        return True
    if profile.reads:
        return hearing.answer == "change" or mention.code in ("statement", "reported", "deferred")
    if hearing.answer == "change":
        return mention.code in ("statement", "reported", "negated", "retracted")
    strange = {stem(word) for word in rest if word not in lexicon.FUNCTION_WORDS} - profile.vocabulary
    # Whoever opens with the answer to a question may go on to give a reason.
    opens = was_asked(hearing) and min(said.used, default=3) < 3 and {"?", "but"}.isdisjoint(text.words)
    is_brief = (len(strange) <= 2 or opens) and not has_condition(text)
    return is_open(hearing, profile) and mention.code in ("statement", "reported") and is_brief
