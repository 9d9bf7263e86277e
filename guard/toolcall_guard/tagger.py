"""What kind of thing each word of a request names, if any. `guard/training/tagger/train.py` builds the weights."""

from __future__ import annotations

import numpy as np

from toolcall_guard.encoder import Encoder, Vector, stored_arrays
from toolcall_guard.language.text import Text

FILE = "tagger.npz"
REACHES = (1, 2, 1, 4, 1)
"""How far to either side of a word each layer looks."""


def word_vectors(encoder: Encoder, text: Text) -> tuple[Vector, Vector] | None:
    """What the encoder makes of each word, and in how many tokens. None if the text is too long for it."""
    tokens, extents = encoder.tokens(text.text)
    starts, stops = np.array(extents).reshape(-1, 2).T
    if not text.words or not extents or text.extent(len(text.words) - 1, len(text.words))[0] >= stops.max():
        return None
    words = np.array([text.extent(place, place + 1) for place in range(len(text.words))])
    shares = ((starts < words[:, 1:]) & (stops > words[:, :1])).astype(np.float32)
    counts = shares.sum(axis=1, keepdims=True).clip(1)
    # Some models give only the sentence's vector.
    return shares @ np.broadcast_to(tokens, (len(starts), tokens.shape[-1])) / counts, counts


def word_features(encoder: Encoder, text: Text) -> Vector | None:
    """A row for each word: its meaning, and how it is written."""
    if (read := word_vectors(encoder, text)) is None:
        return None
    vectors, counts = read
    sentence = encoder.tokens(text.text)[0].mean(axis=0)
    has_capitals = any(map(text.is_name, range(len(text.words))))
    written = [(text.is_name(place), has_capitals, word[0].isdigit()) for place, word in enumerate(text.words)]
    # The encoder mixes the whole sentence into every token.
    return np.hstack([vectors - sentence, np.log(counts), written], dtype=np.float32)


def tag(encoder: Encoder, text: Text) -> list[dict[str, float]] | None:
    """For each word, the chance of each kind. The kind of a word that names nothing is empty."""
    features, weights = word_features(encoder, text), stored_arrays(FILE)
    if features is None:
        return None
    # Several networks run side by side, along the first axis.
    state = np.maximum(features @ weights["in"] + weights["in_bias"], 0)
    for layer, reach in enumerate(REACHES):
        before, after = np.zeros_like(state), np.zeros_like(state)
        before[:, reach:], after[:, :-reach] = state[:, :-reach], state[:, reach:]
        around = np.concatenate([before, state, after], axis=2)
        state = state + np.maximum(around @ weights[f"{layer}"] + weights[f"{layer}_bias"], 0)
    scores = state @ weights["out"] + weights["out_bias"]
    odds = np.exp(scores - scores.max(axis=2, keepdims=True))
    chances = (odds / odds.sum(axis=2, keepdims=True)).mean(axis=0)
    kinds = weights["kinds"].tolist()
    return [dict(zip(kinds, row, strict=True)) for row in chances.tolist()]
