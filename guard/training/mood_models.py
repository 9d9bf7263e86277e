"""Trains what tells a request from a mention, and a yes from a no."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from corpus import ASKED, Domain, Sentence, as_spoken
from hearings import hear, know
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from toolcall_guard.classifiers import SCALE
from toolcall_guard.encoder import Encoder
from toolcall_guard.features import answer_features, request_features
from toolcall_guard.grammar import Form, read_form
from toolcall_guard.language import plain_words
from toolcall_guard.language.lexicon import FUNCTION_WORDS


@dataclass(frozen=True)
class Row:
    text: str
    features: Collection[str]
    label: str
    """`request`, the kind of mention, or only `mention`."""
    group: str
    is_english: bool = True


def fit_requests(sentences: Sequence[Sentence], domains: Sequence[Domain], encoder: Encoder) -> dict[str, Any]:
    rows = [*_sentence_rows(sentences), *_case_rows(domains)]
    names, matrix = _vectorised([row.features for row in rows], 4)
    asks = np.array([row.label == "request" for row in rows])
    model = LogisticRegression(C=0.3, solver="liblinear", random_state=0)
    groups = [row.group for row in rows]
    unseen = cross_val_predict(model, matrix, asks, groups=groups, cv=GroupKFold(4), method="decision_function")
    print(f"Left out: {(unseen[asks] > 0).mean():.1%} of requests pass, {(unseen[~asks] > 0).mean():.1%} of mentions")
    model.fit(matrix, asks)
    weights = {name: weight for name, weight in zip(names, _whole(model.coef_[0]), strict=True) if abs(weight) > 1}

    # The encoder's head revises the detector's opinion, so it learns from opinions on sentences that were left out.
    english = [number for number, row in enumerate(rows) if row.is_english]
    inputs = np.array([[*encoder.encode(rows[number].text), unseen[number]] for number in english])
    head = LogisticRegression(C=3, max_iter=300).fit(inputs, asks[english])
    kinds = [row for row in rows if row.label not in ("request", "mention")]
    return {
        "request": {"bias": _whole(model.intercept_)[0], "weights": weights},
        "request_meaning": np.append(head.coef_[0], head.intercept_).round(3).tolist(),
        "mention": _classifier([row.features for row in kinds], [row.label for row in kinds], 0.3, 8),
    }


def fit_answers(answers: Sequence[Sentence], requests: Sequence[Sentence]) -> dict[str, Any]:
    # What is said with no proposal before it answers none.
    unprompted = (each for each in requests if each.label in ("statement", "request") and each.file != "idle")
    others = [dataclasses.replace(each, label="other") for each in unprompted]
    # A request's last word stands for a value that is supplied by itself.
    values = [dataclasses.replace(each, text=each.text.split()[-1]) for each in others[1::30]]
    known = [*answers, *others[::8], *(each for each in values if FUNCTION_WORDS.isdisjoint(plain_words(each.text)))]
    pairs = [(answer_features(text), each.label) for each in known for text in each.readings()]
    return _classifier([features for features, _ in pairs], [label for _, label in pairs], 1.5, 2)


def _sentence_rows(sentences: Sequence[Sentence]) -> Iterator[Row]:
    for each in sentences:
        label = "request" if each.asks else each.label
        for text in each.readings():
            form = read_form(text, each.profile, ()) if each.language == "en" else Form()
            yield Row(
                each.text, request_features(text, each.profile, (), form), label, each.file, each.language == "en"
            )


def _case_rows(domains: Sequence[Domain]) -> Iterator[Row]:
    for number, domain in enumerate(domains):
        known = know(domain.tools)
        for case in (case for case in domain.cases if case.kind in (*ASKED, "mention")):
            for request in dict.fromkeys((case.request, as_spoken(case.request).strip())):
                hearing = hear(known, request, case.call)
                # The grammar settles some sentences before the detector is asked.
                if features := hearing.mood(hearing.talk.last, hearing.profiles[0]).features:
                    yield Row(case.request, features, "request" if case.kind in ASKED else "mention", str(number))


def _classifier(features: Sequence[Collection[str]], labels: list[str], strength: float, least: int) -> dict[str, Any]:
    names, matrix = _vectorised(features, least)
    model = LogisticRegression(C=strength, max_iter=300).fit(matrix, labels)
    weights = {name: row for name, row in zip(names, _whole(model.coef_.T), strict=True) if max(map(abs, row)) > 1}
    return {"labels": model.classes_.tolist(), "bias": _whole(model.intercept_), "weights": weights}


def _vectorised(features: Sequence[Collection[str]], least: int) -> tuple[list[str], Any]:
    vectoriser = CountVectorizer(analyzer=sorted, min_df=least, binary=True, dtype=np.float64)
    matrix = vectoriser.fit_transform(features)
    return vectoriser.get_feature_names_out().tolist(), matrix


def _whole(weights: Any) -> Any:
    return np.rint(weights * SCALE).astype(int).tolist()
