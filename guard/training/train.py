"""Builds the guard's models from the sentences beside this file, and prints how they do on those left out.

python guard/training/train.py
"""

from __future__ import annotations

import functools
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mean

from choice_models import Row, choice_rows, fit_network, fit_word_vectors
from corpus import HERE, Sentence, read_cases, read_intents, read_sentences
from derived import with_remarks
from mood_models import fit_answers, fit_requests

from toolcall_guard.classifiers import FILE, Network, stored
from toolcall_guard.encoder import load_encoder
from toolcall_guard.language import plain_words
from toolcall_guard.settings import DEFAULT_ENCODER


def vocabularies(sentences: Iterable[Sentence]) -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = {}
    for each in sentences:
        counts.setdefault(each.language, Counter()).update(filter(str.isalpha, plain_words(each.text)))
    return {language: dict(sorted(words.items())) for language, words in counts.items()}


def report(kind: str, rows: Sequence[Row]) -> None:
    model = Network(**fit_network([row for row in rows if row.fold]))
    passed = [(row.is_asked, model.log_odds(row.signs) > 0) for row in rows if not row.fold]
    kept, slipped = (mean(passes for is_asked, passes in passed if is_asked is side) for side in (True, False))
    print(f"Left out, by {kind}: {kept:.1%} of right tools pass, {slipped:.1%} of wrong ones")


def main() -> None:
    english = [each for path in sorted(HERE.glob("requests/*.txt")) for each in read_sentences(path)]
    abroad = [each for path in sorted(HERE.glob("languages/??.txt")) for each in read_sentences(path, path.stem)]
    answers = list(read_sentences(HERE / "answers.txt"))
    domains = [
        *map(read_cases, sorted(HERE.glob("cases/*.txt"))),
        *map(read_intents, sorted(HERE.glob("intents/*.txt"))),
    ]
    count = len(english) + len(abroad) + len(answers) + sum(len(domain.cases) for domain in domains)
    remarks, dice = list(read_sentences(HERE / "remarks.txt")), random.Random(0)
    domains = [with_remarks(domain, remarks, dice) for domain in domains]
    encoder = load_encoder(DEFAULT_ENCODER)
    encoder.encode = functools.cache(encoder.encode)

    # The guard reads the cases for each model with those that come before it, and with nothing of the old file.
    content = stored()
    content.clear()
    content["vocabularies"] = vocabularies([*english, *abroad, *answers])
    content["answer"] = fit_answers([*answers, *read_sentences(HERE / "languages" / "answers.txt")], english + abroad)
    content["word_vectors"] = fit_word_vectors(english, domains, encoder)
    content |= fit_requests(english + abroad, domains, encoder)
    rows = choice_rows(english, domains, encoder)
    content["networks"] = {kind: fit_network(each) for kind, each in rows.items()}
    for kind, each in rows.items():
        report(kind, each)

    target = HERE.parent / "toolcall_guard" / FILE
    target.write_bytes(gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0))
    print(f"{count:,} sentences: {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
