"""All that speaks for a tool or against it in one message, as numbers for a network to weigh."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from toolcall_guard.classifiers import WordVectors
from toolcall_guard.clauses import object_of, opens_with_unknown_verb
from toolcall_guard.examples import Example
from toolcall_guard.harm import harm_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.words import name_words, plain_words, stem, word_set
from toolcall_guard.matching import Fit, Matcher, Said
from toolcall_guard.profiles import Catalog, Profile
from toolcall_guard.scores import nearest_rival

if TYPE_CHECKING:
    from toolcall_guard.meaning import Meaning

Signs = dict[str, float]

_LIGHT = lexicon.LIGHT_STEMS
_ASKING = lexicon.QUESTION_WORDS | lexicon.AUXILIARIES - word_set("can could would will")
_NO_FIT = Fit(0, 0, 0)
_FEW_TOOLS = 24
"""In a larger catalog, only the tools that share a word with the message are its rivals."""


class Senses:
    """Where each tool lies among the word vectors, by its name, its description and its examples."""

    def __init__(self, vectors: WordVectors, catalog: Catalog, examples: Sequence[Example]) -> None:
        self.vectors = vectors
        texts = {name: [name_words(name), plain_words(each.summary)] for name, each in catalog.profiles.items()}
        for example in examples:
            for call in example.gold:
                values = {word for value in call.arguments.values() for word in plain_words(str(value))}
                texts[call.name].append([word for word in plain_words(example.query) if word not in values])
        self.of_tool = {
            name: vectors.total(word for words in said for word in set(map(stem, words)))
            for name, said in texts.items()
        }


def word_signs(matcher: Matcher, said: Said, profile: Profile) -> Signs:
    """Counts are capped, since a network can't be trusted far from what it was trained on."""
    wording, catalog = said.wording, matcher.catalog
    text, fit = wording.text, matcher.fit(wording, profile)
    rivals = [
        (matcher.fit(wording, rival), rival.reads)
        for rival in matcher.candidates(wording)
        if rival is not profile and rival.tool.name not in said.called
    ]
    best = max((theirs for theirs, _ in rivals), key=lambda theirs: theirs.total, default=_NO_FIT)
    free = _free_stems(said)
    strange = free.difference(profile.vocabulary, *(catalog.profiles[name].vocabulary for name in said.called))
    heads = [text.stems[head] for head in wording.heads[:8]]
    objects = objects_of(said)
    nouns = [text.stems[places[-1]] for places in objects if places[-1] not in said.used]
    values = [leaf for leaf in said.values if leaf.profile is profile]
    return {
        "action": fit.action,
        "thing": fit.thing,
        "detail": fit.detail,
        "rival's action": best.action,
        "rival's thing": best.thing,
        "rival's detail": best.detail,
        "any rival's action": max((theirs.action for theirs, reads in rivals if not reads), default=0),
        "any rival's thing": max((theirs.thing for theirs, _ in rivals), default=0),
        "rival fits better": best.total > fit.total,
        "reads": profile.reads,
        "harmful": harm_of(profile) == "high",
        "suppresses": profile.suppresses,
        "things": min(len(matcher.things(profile)), 3),
        "has fields": bool(profile.root.properties),
        "has values": bool(values),
        "values": min(len(values), 3),
        "members": min(sum(leaf.kind == "member" for leaf in values), 2),
        "numbers": min(sum(leaf.kind != "member" and any(map(str.isdigit, str(leaf.value))) for leaf in values), 2),
        "numbers left": min(sum(word[0].isdigit() for word in strange), 2),
        "commands": min(len(heads), 2),
        "light verb": not _LIGHT.isdisjoint(heads),
        "strange verb": not strange.isdisjoint(heads),
        "reading verb": not lexicon.READING_STEMS.isdisjoint(heads),
        "rival's verb": any(
            v in rival.verbs for v in strange.intersection(heads) for rival in catalog.named_by.get(v, ())
        ),
        "unknown verb": opens_with_unknown_verb(text, catalog.verbs),
        "question": text.word(0) in _ASKING,
        "strange object": not strange.isdisjoint(nouns),
        "own object": not profile.vocabulary.isdisjoint(nouns),
        # "The front gate" is not the front door, though it gives the value `front`.
        "value qualifies another thing": any(p[0] in said.used and text.stems[p[-1]] in strange for p in objects),
        "words": min(len(wording.shown), 20),
        "free words": min(len(free), 8),
        "strange words": min(len(strange), 6),
        "strange share": len(strange) / max(len(free), 1),
        "rivals' name words": min(sum(word in catalog.named_by for word in strange), 3),
        "rivals' words": min(sum(word in catalog.pointed_to_by for word in strange), 3),
        "its words alone": min(sum(len(catalog.pointed_to_by[word]) == 1 for word in free & profile.vocabulary), 3),
        "described words": min(len(free & profile.described), 4),
    }


def sense_signs(senses: Senses, matcher: Matcher, said: Said, profile: Profile) -> Signs:
    wording = said.wording
    named = {place for leaf, places in said.values.items() if leaf.kind != "member" for place in places}
    total = senses.vectors.total({wording.text.stems[p] for p in wording.shown if p not in named})
    names: Collection[str] = senses.of_tool
    if len(names) > _FEW_TOOLS:
        names = dict.fromkeys(each.tool.name for each in (profile, *matcher.candidates(wording)))
    scores = {name: total.cosine(senses.of_tool[name]) for name in names}
    signs = _beside_rivals("sense", scores, said, profile) | {"sense's length": min(total.square**0.5 / 400, 1.5)}
    # A command's verb and its object must each fit, and the sum hides one behind the other.
    stems, own = wording.text.stems, senses.of_tool[profile.tool.name]
    objects = [place for places in objects_of(said) for place in places if place not in said.used]
    for part, places in (("verb", wording.heads[:8]), ("object", objects)):
        words = {stems[place] for place in places} - _LIGHT
        signs[f"{part}'s sense"] = own.cosine(senses.vectors.total(words)) if words else 0
    return signs


def meaning_signs(meaning: Meaning, sentence: str, said: Said, profile: Profile) -> Signs:
    return _beside_rivals("meaning", meaning.by_description(sentence), said, profile)


def objects_of(said: Said) -> list[list[int]]:
    """What each command acts on. Not if that is an id or an amount, after which any word may come: "B-42 asap"."""
    text = said.wording.text
    found = filter(None, (object_of(text, head) for head in said.wording.heads[:8]))
    return [places for places in found if not any(p in said.used and not text.words[p].isalpha() for p in places)]


def _beside_rivals(kind: str, scores: Mapping[str, float], said: Said, profile: Profile) -> Signs:
    own = scores[profile.tool.name]
    margin = own - max(nearest_rival(scores, profile.tool.name, said.called)[1], 0)
    return {kind: own, f"{kind}: margin": margin, f"{kind}: shortfall": min(margin, 0)}


def _free_stems(said: Said) -> set[str]:
    """Of the words that say something, and give no value."""
    text = said.wording.text
    return {text.stems[place] for place in said.wording.shown if place not in said.used} & said.wording.stems - _LIGHT
