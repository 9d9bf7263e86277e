"""What the turns before a request have asked for or proposed, and whether that is still open."""

from __future__ import annotations

import re

from toolcall_guard.decision import Finding
from toolcall_guard.harm import harm_of
from toolcall_guard.hearing import Hearing
from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import IRREGULAR, stem, stem_set, word_set
from toolcall_guard.matching import Said, opposite
from toolcall_guard.moods import read_answer
from toolcall_guard.profiles import Profile

_DONE = re.compile(
    r"\b(?:done|successful(?:ly)?|all set|(?:has|have) been|(?:i|we) have (?:\w+ )?(?:\w+ed|made|sent|set|put|bought)"
    r"|(?:is|are|was|were) (?:now \w+|\w+ed|sent|complete))\b"
)
_SENTENCE = re.compile(r"\w[^.?]*\??")
_CHECKING = re.compile(r"\b(?:confirm|verify|correct|right|sure|proceed|go ahead)\b")
_CLOSING = re.compile(r"\b(?:anything else|something else|what else|further|more help)\b")
_OFFERED = re.compile(
    r"\b(?:(?:shall|should|can|may) i|i (?:can|could)|(?:me|like|want) to) (?:also |just |first |now )?(\w+)"
)
_GOING_ON = stem_set("confirm proceed continue verify") | lexicon.LIGHT_STEMS - stem_set("keep leave")
_STOPPING = stem_set("skip keep leave") | frozenset(map(stem, lexicon.UNDOING_VERBS))
_PRONOUNS = word_set("it one them that him her")
_LOOKING = word_set("look find search show")
_FARTHEST = 12


def was_asked(hearing: Hearing) -> bool:
    """Whether the assistant has just asked something, other than whether there is anything else."""
    prompt = hearing.talk.prompt(hearing.talk.last)
    return prompt is not None and "?" in prompt.words and not _CLOSING.search(" ".join(prompt.words[-20:]))


def is_open(hearing: Hearing, profile: Profile) -> bool:
    """Whether the assistant spoke last, and did more than report that something is done."""
    prompt = hearing.talk.prompt(hearing.talk.last)
    return prompt is not None and not _is_closed(prompt, profile)


def _is_closed(text: Text, profile: Profile) -> bool:
    """The assistant says that it is done, or only asks whether there is anything else."""
    sentences = _SENTENCE.findall(" ".join(text.words[:200]))
    rest = [sentence for sentence in sentences if not _CLOSING.search(sentence)]
    told = " ".join(sentence for sentence in rest if not sentence.endswith("?"))
    verbs = {text.words[place] for place in text.where(profile.verbs | profile.actions)}
    is_done = bool(_DONE.search(told)) or any(v in told.split() for v in verbs if v.endswith("ed") or v in IRREGULAR)
    asked = [sentence for sentence in rest if sentence.endswith("?")]
    if is_done:
        plain = {verb for verb in verbs if not verb.endswith("ed") and verb not in IRREGULAR}
        return not _CHECKING.search(" ".join(rest)) and not any(plain & set(sentence.split()) for sentence in asked)
    return len(rest) < len(sentences) and not asked and not _CHECKING.search(told)


def other_proposal(hearing: Hearing, profile: Profile) -> Finding | None:
    """The assistant offered a choice, or offered to do something else."""
    said = " ".join(hearing.talk.turns[-2].text.words[-60:])
    name, verbs = profile.tool.name, [stem(verb) for verb in _OFFERED.findall(said)]
    is_own = hearing.fit(hearing.talk.last - 1, profile).names_action
    own = profile.actions | profile.direction | profile.described | _GOING_ON
    is_other = verbs and all(lexicon.is_verb(verb) and verb not in own for verb in verbs)
    if is_other and (not is_own or not _STOPPING.isdisjoint(verbs)):
        return Finding("other_action", f"what was proposed is not {name}", name)
    question = (_SENTENCE.findall(said) or [""])[-1]
    if harm_of(profile) == "high" and re.search(r" or (?!not |no )[^?]*\?$", question):
        return Finding("unrelated", "a yes does not pick one of the choices that were offered", name)
    return None


def unasked_earlier(
    hearing: Hearing, profile: Profile, approved: bool = False, repeats: bool = False
) -> Finding | None:
    """Why the exchange that is still open is not about this tool. With `repeats`, a finished one will do too."""
    name, last, hinted = profile.tool.name, hearing.talk.last, False
    repeats = repeats or profile.reads
    for number in range(last - 1, max(last - _FARTHEST, 0), -1):
        turn = hearing.talk.turns[number]
        if name in turn.called and repeats and not approved:
            return None
        if turn.called and name not in turn.called and not profile.reads and _is_served(hearing, number):
            break
        spoke = turn.role == "assistant" and not turn.called
        if not repeats and (name in turn.called or (spoke and _is_closed(turn.text, profile))):
            break
        if not spoke and turn.role != "user":
            continue
        said, fit = hearing.said(number), hearing.fit(number, profile)
        rival = (
            None
            if fit.action == 1 or (fit.names_action and profile.reads)
            else hearing.chooser.words.better_fit(said, profile, fit)
        )
        # A question such as "which card?" names a thing, and no other tool.
        rival = rival if rival and hearing.fit(number, rival).names_action else None
        is_proposal = approved and number == last - 1
        if rival and (not rival.reads or (is_proposal and _offers_to_look(said, rival))):
            if not profile.reads or is_proposal:
                return Finding("other_tool", f"the conversation is about {rival.tool.name}, not {name}", name)
        elif reverse := opposite(said, profile, (), ()):
            return reverse
        elif spoke:
            hinted = hinted or (approved and bool(said.used) and fit.total >= 0.3)
            is_about_it = fit.thing > 0 or profile.name <= profile.verbs | profile.direction
            is_about_it = is_about_it or (
                not profile.reads and (bool(said.used) or _is_by_pronoun(said, number == last - 1))
            )
            if fit.names_action and is_about_it and "?" in turn.text.words:
                return None
        elif _speaks_of(hearing, number, profile):
            mention = hearing.mention(number, profile)
            refused = mention is not None and mention.code in ("negated", "retracted")
            if not mention or (approved and not refused):
                return None
            if refused and fit.names_action:
                break
        elif not hinted and hearing.talk.prompt(number) and not repeats and read_answer(turn.text) == "no":
            break
    return None if hinted else Finding("unrelated", f"nothing in the conversation asks for {name}", name)


def _is_served(hearing: Hearing, turn: int) -> bool:
    """Whether a call of other tools answered what was asked before it, and was no look-up on the way to this one."""
    profiles = hearing.chooser.words.catalog.profiles
    changed = any(name in profiles and not profiles[name].reads for name in hearing.talk.turns[turn].called)
    return changed or not any(each.role == "assistant" and "?" in each.written for each in hearing.talk.turns[turn:])


def _is_by_pronoun(said: Said, is_proposal: bool) -> bool:
    """As in "shall I close it?"."""
    return is_proposal and not _PRONOUNS.isdisjoint(said.wording.text.words[-8:])


def _speaks_of(hearing: Hearing, turn: int, profile: Profile) -> bool:
    """Earlier turns are judged without the encoder where words will do, which keeps a check quick."""
    said = hearing.said(turn)
    return orders_it(hearing, turn, profile) or hearing.chooser.fault(said, profile, by_words=True) is None


def orders_it(hearing: Hearing, turn: int, profile: Profile) -> bool:
    """The tool's own verb commands, and its object is a pronoun or a value: "close it", "reopen 88"."""
    said = hearing.said(turn)
    text = said.wording.text
    return bool(hearing.evidence.leaves) and any(
        text.stems[head] in profile.verbs - lexicon.LIGHT_STEMS
        and (head + 1 in said.used or text.word(head + 1) in _PRONOUNS)
        for head in said.wording.heads
    )


def _offers_to_look(said: Said, profile: Profile) -> bool:
    """Whether a proposal is to look something up. Nearly every one asks to "check" or "verify" its own details."""
    verbs = said.wording.verbs
    return not _LOOKING.isdisjoint(verbs) or ("?" in said.wording.text.words and bool(profile.verbs & verbs))
