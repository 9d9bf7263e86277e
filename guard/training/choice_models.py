"""Trains what tells whether a request is for a tool: the word vectors, and the networks that weigh all signs."""

from __future__ import annotations

import base64
import dataclasses
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from corpus import ASKED, Case, Domain, Sentence
from derived import model_choices, other_things, slips
from hearings import hear, know
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler, normalize

from toolcall_guard.classifiers import WordVectors
from toolcall_guard.encoder import Encoder
from toolcall_guard.language import lexicon, name_words, plain_words, stem
from toolcall_guard.profiles import Profile, profile_tool
from toolcall_guard.signs import Senses, Signs

DIMENSIONS = 48
FOLDS = 4
MEMBERS = 3
"""Networks whose mean is stored as one. One alone decides close cases by its seed."""
OFFERED = 10
"""Of a domain's intents, so many are in a catalog. The others are what people ask for and no tool does."""


@dataclass(frozen=True)
class Row:
    signs: Signs
    is_asked: bool
    fold: int


def fit_word_vectors(sentences: Sequence[Sentence], domains: Sequence[Domain], encoder: Encoder) -> dict[str, Any]:
    """A regression from a request's words to where the encoder puts its tool. A word alone goes to its own place."""
    pairs = [(plain_words(each.text), each.profile) for each in sentences if each.asks]
    for domain in domains:
        profiles = {tool.name: profile_tool(tool) for tool in domain.tools}
        pairs += [
            (_without_values(c, profiles[c.call.name]), profiles[c.call.name]) for c in domain.cases if c.kind in ASKED
        ]
    texts = {profile: (" ".join(name_words(profile.tool.name)), profile.summary) for _, profile in pairs}
    places = {profile: normalize([sum(map(encoder.encode, both))])[0] for profile, both in texts.items()}
    pairs += [(plain_words(text), profile) for profile, both in texts.items() for text in both]
    centre = np.mean([*places.values()], axis=0)
    axes = np.linalg.svd([*places.values()] - centre, full_matrices=False)[2][:DIMENSIONS].T

    every = [*(each.text for each in sentences), *(case.request for domain in domains for case in domain.cases)]
    used = {word for text in every for word in plain_words(text)}.union(*(words for words, _ in pairs))
    alone = sorted(word for word in used - lexicon.FUNCTION_WORDS if word.isalpha())
    targets = np.vstack(
        [
            normalize(([places[profile] for _, profile in pairs] - centre) @ axes),
            0.5 * normalize(([encoder.encode(word) for word in alone] - centre) @ axes),
        ]
    )
    vectoriser = CountVectorizer(analyzer=lambda words: [stem(w) for w in words if w.isalpha()], binary=True)
    matrix = vectoriser.fit_transform([*(words for words, _ in pairs), *([word] for word in alone)]).astype(float)
    counts = [1] * len(pairs) + [2] * len(alone)
    vectors = Ridge(alpha=3, fit_intercept=False, tol=1e-3).fit(matrix, targets, counts).coef_.T
    packed = np.rint(400 * vectors).clip(-127, 127).astype(np.int8).tobytes()
    return {"stems": vectoriser.get_feature_names_out().tolist(), "packed": base64.b64encode(packed).decode()}


def choice_rows(sentences: Sequence[Sentence], domains: Sequence[Domain], encoder: Encoder) -> dict[str, list[Row]]:
    """Each domain is read with word vectors that never saw it, as a user's catalog will be."""
    rows: dict[str, list[Row]] = {"words": [], "meaning": []}
    dice = random.Random(0)
    strays = [case for domain in domains for case in domain.cases if case.kind == "right"]
    things = [word for domain in domains for tool in domain.tools for word in plain_words(tool.description)[-1:]]
    for fold in range(FOLDS):
        seen = [domain for number, domain in enumerate(domains) if number % FOLDS != fold]
        vectors = WordVectors(**fit_word_vectors(sentences, seen, encoder))
        for domain in domains[fold::FOLDS]:
            is_whole = domain.has_wrong_calls
            known = know(domain.tools if is_whole else dice.sample(domain.tools, OFFERED), encoder.source)
            chooser = dataclasses.replace(known.chooser, senses=Senses(vectors, known.chooser.words.catalog, ()))
            if is_whole:
                cases = [
                    *domain.cases,
                    *slips(domain, strays, dice),
                    *other_things(domain, chooser.words, things, dice),
                ]
            else:
                cases = [*model_choices(domain, chooser, dice)]
            for case in cases:
                hearing = hear(known, case.request, case.call)
                said, sentence = hearing.said(hearing.talk.last), hearing.talk.request.text
                # A call that the check of values stops need not be told from a right one.
                if case.kind in ASKED or (case.kind != "mention" and len(said.values) == len(hearing.evidence.leaves)):
                    for kind, found in rows.items():
                        signs = chooser.signs(said, sentence, hearing.profiles[0], kind == "words")
                        found.append(Row(signs, case.kind in ASKED, fold))
    return rows


def fit_network(rows: Sequence[Row]) -> dict[str, Any]:
    names = list(rows[0].signs)
    inputs = np.array([[row.signs[name] for name in names] for row in rows], dtype=float)
    scaler = StandardScaler().fit(inputs)
    hidden, output, bias = [], [], 0.0
    for seed in range(MEMBERS):
        model = MLPClassifier((12,), alpha=1, batch_size=256, learning_rate_init=0.002, random_state=seed)
        model.fit(scaler.transform(inputs), [row.is_asked for row in rows])
        weights = model.coefs_[0].T / scaler.scale_
        alive = np.abs(model.coefs_[1][:, 0]) > 1e-2
        hidden += np.column_stack([weights, model.intercepts_[0] - weights @ scaler.mean_])[alive].round(4).tolist()
        output += (model.coefs_[1][alive, 0] / MEMBERS).round(4).tolist()
        bias += float(model.intercepts_[1][0]) / MEMBERS
    return {"inputs": names, "hidden": hidden, "output": [*output, round(bias, 4)]}


def _without_values(case: Case, profile: Profile) -> list[str]:
    given = (value for key, value in case.call.arguments.items() if profile.root.child(key).enum is None)
    values = {word for value in given for word in plain_words(str(value))}
    return [word for word in plain_words(case.request) if word not in values]
