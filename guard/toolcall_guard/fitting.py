"""From tools and the user's examples to settings, and from settings to what a guard knows."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from toolcall_guard.choice import Chooser
from toolcall_guard.classifiers import word_vectors
from toolcall_guard.decision import EncoderUnavailable
from toolcall_guard.detection import detect_language
from toolcall_guard.examples import Example, read_habits
from toolcall_guard.hearing import Knowledge
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import plain_words, stem
from toolcall_guard.matching import Matcher
from toolcall_guard.moods import read_mood
from toolcall_guard.profiles import Catalog, profile_catalog
from toolcall_guard.scores import USUAL_SCORE
from toolcall_guard.settings import STEPS, GuardSettings
from toolcall_guard.signs import Senses
from toolcall_guard.slots import with_tagger_habits
from toolcall_metrics import InputError, Tool
from toolcall_metrics.errors import brief, warn
from toolcall_metrics.rows import read_task

if TYPE_CHECKING:
    from toolcall_guard.meaning import Meaning

_MOST_OF_A_KIND = 60
"""Examples that are kept for one tool, or for none. Each is encoded when a guard starts."""


def fitted(tools: Sequence[Tool], rows: Iterable[Any], encoder: str | None, settings: GuardSettings) -> GuardSettings:
    catalog = profile_catalog(tools)
    examples: dict[str, Example] = {}
    counts: Counter[tuple[str, ...]] = Counter()
    for number, row in enumerate(rows, 1):
        example = _example(row, number, catalog)
        if example and example.query not in examples:
            kind = tuple(call.name for call in example.gold)
            counts[kind] += 1
            if counts[kind] <= _MOST_OF_A_KIND:
                examples[example.query] = example
    kept = tuple(examples.values())
    min_score = None
    if encoder and tools:
        described = _meaning(encoder, catalog, ())
        kept = tuple(example for example in kept if example.gold or not _is_mention(example, catalog, described))
        min_score = _meaning(encoder, catalog, kept).threshold()
    steps: dict[str, Any] = dict.fromkeys(STEPS, True)
    return dataclasses.replace(settings, encoder=encoder, examples=kept, min_score=min_score, **steps)


def learn(tools: Sequence[Tool], settings: GuardSettings) -> Knowledge:
    catalog = profile_catalog(tools)
    # Settings may outlive a tool, or serve several catalogs.
    examples = [each for each in settings.examples if all(call.name in catalog.profiles for call in each.gold)]
    if any(each.gold for each in settings.examples) and not any(each.gold for each in examples):
        warn("none of the guard's examples is for these tools; was it fitted on others?")
    meaning = _meaning(settings.encoder, catalog, examples) if settings.encoder and tools else None
    min_score = USUAL_SCORE if settings.min_score is None else settings.min_score
    heard: dict[str, Counter[str]] = {}
    for example in examples:
        for call in example.gold:
            values = {stem(word) for value in call.arguments.values() for word in plain_words(str(value))}
            heard.setdefault(call.name, Counter()).update(set(map(stem, plain_words(example.query))) - values)
    chooser = Chooser(Matcher(catalog, heard), Senses(word_vectors(), catalog, examples), meaning, min_score)
    likeness = None
    if meaning:
        from toolcall_guard.likeness import Likeness  # It brings numpy.

        likeness = Likeness(meaning.encoder.source)
    habits = read_habits(examples)
    if likeness:
        habits = with_tagger_habits(habits, examples, catalog, likeness.tags)
    return Knowledge(settings, chooser, habits, _by_language(examples), likeness)


def _example(row: Any, number: int, catalog: Catalog) -> Example | None:
    """None for a turn of a conversation, which means nothing by itself."""
    if isinstance(row, Example):
        return row
    try:
        task = read_task(row, tools=())
    except InputError as error:
        raise InputError(f"example {number}: {error}") from None
    for call in task.gold:
        if call.name not in catalog.profiles:
            raise InputError(f"example {number} calls {brief(call.name)}, which is not among the tools")
    if task.history or not task.query.strip():
        return None
    return Example.from_json({"query": task.query, "gold": task.gold})


def _is_mention(example: Example, catalog: Catalog, meaning: Meaning) -> bool:
    """ "Don't unlock the door" calls for no tool, but must not teach that it is about none."""
    scores = meaning.by_description(example.query)
    nearest = max(scores, key=scores.__getitem__)
    return scores[nearest] > 0.4 and read_mood(Text(example.query), catalog.profiles[nearest]).fault() is not None


def _by_language(examples: Sequence[Example]) -> dict[str, frozenset[str]]:
    said = [plain_words(example.query) for example in examples]
    languages = [detect_language(words, (), {}) for words in said]
    counts = Counter(languages)
    usual = max(counts, key=counts.__getitem__, default="en")
    taught: dict[str, set[str]] = {}
    for words, language in zip(said, languages, strict=True):
        # A few short sentences of one language always look like another.
        is_stray = counts[language] < 0.1 * len(said) or (language == "other" and counts[usual] > counts[language])
        taught.setdefault(usual if is_stray else language, set()).update(words)
    return {language: frozenset(words) for language, words in taught.items()}


def _meaning(encoder: str, catalog: Catalog, examples: Sequence[Example]) -> Meaning:
    try:
        from toolcall_guard.meaning import Meaning  # It brings numpy and onnxruntime.
    except ImportError as error:
        raise EncoderUnavailable(
            f"the sentence encoder needs {error.name}; install the guard with its `encoder` extra"
        ) from None
    return Meaning(encoder, catalog, examples)
