"""Builds the guard's tagger from the patterns and names beside this file. It needs torch, and ten minutes of one core.

python guard/training/tagger/train.py

A line `[name]` starts a section, and `{name}` stands for one of its lines. `a|b` is either of the two, and brackets
group. `{word}` is any word that the encoder knows. What a section `[name] = kind` gives is of that kind, all through.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from toolcall_guard.encoder import Encoder, load_encoder
from toolcall_guard.language import Text
from toolcall_guard.language.lexicon import FUNCTION_WORDS
from toolcall_guard.settings import DEFAULT_ENCODER
from toolcall_guard.tagger import FILE, REACHES, word_features

HERE = Path(__file__).parent
SENTENCES, EPOCHS, BATCH, WIDTH = 70_000, 4, 64, 96
NETWORKS = 3
"""One alone is too sure of itself on sentences that are unlike the patterns."""
FILLERS = sorted(FUNCTION_WORDS)
CAPITALISED = ("person", "work", "list", "service", "station", "city", "state", "country", "venue")

Choices = list[list[Any]]
"""Alternatives, each a sequence of plain text, `{names}` and further choices."""


class Grammar:
    def __init__(self, source: str, words: list[str]) -> None:
        self.sections: dict[str, list[Choices]] = {"word": [[[word]] for word in words]}
        self.kinds: dict[str, str] = {}
        lines: list[Choices] = []
        for line in source.splitlines():
            if header := re.fullmatch(r"\[(\w+)\](?: = (\w+))?", line):
                lines = self.sections[header[1]] = []
                self.kinds[header[1]] = header[2] or ""
            elif line and not line.startswith("#"):
                lines.append(_choices(iter(re.findall(r"[(|)]|\{\w+\}|[^(|){]+", line))))

    def expand(self, choices: Choices, kind: str = "") -> Iterator[tuple[str, str]]:
        """Pieces of text, each with its kind."""
        for part in random.choice(choices):
            if isinstance(part, list):
                yield from self.expand(part, kind)
            elif part.startswith("{"):
                name = part[1:-1]
                yield from self.expand(random.choice(self.sections[name]), kind or self.kinds.get(name, ""))
            else:
                yield part, kind


def _choices(tokens: Iterator[str]) -> Choices:
    choices: Choices = [[]]
    for token in tokens:
        if token == ")":
            break
        if token == "|":
            choices.append([])
        else:
            choices[-1].append(_choices(tokens) if token == "(" else token)
    return choices


def sentence(grammar: Grammar) -> tuple[Text, list[str]]:
    """A request with the kind of each word: as speech is transcribed, or as people type."""
    written, kinds = "", []
    is_typed = random.random() < 0.4
    for piece, kind in grammar.expand([["{request}"]]):
        is_capitalised = is_typed and kind in CAPITALISED
        # People put things in more ways than the patterns do.
        if not kind and piece == " " and random.random() < 0.02:
            piece = f" {random.choice(FILLERS)} "
        for letter in piece:
            opens = written[-1:] in ("", " ")
            if not (opens and letter == " "):
                written += letter.upper() if opens and (is_capitalised or (is_typed and not written)) else letter
                kinds.append(kind)
    if is_typed and random.random() < 0.7:
        written = re.sub(r"(?<= )(Of|The|And|In|To|A|For|On)\b", lambda found: found[0].lower(), written)
    text = Text(written)
    return text, [kinds[text.extent(place, place + 1)[0]] for place in range(len(text.words))]


class Network(torch.nn.Module):
    def __init__(self, features: int, kinds: int) -> None:
        super().__init__()
        self.first, self.last = torch.nn.Linear(features, WIDTH), torch.nn.Linear(WIDTH, kinds)
        self.layers = torch.nn.ModuleList(torch.nn.Linear(3 * WIDTH, WIDTH) for _ in REACHES)

    def forward(self, words: Any) -> Any:
        # Noise and hidden words make it go by both a word and its neighbours.
        words = (words + 0.15 * torch.randn_like(words)) * (torch.rand(*words.shape[:2], 1) > 0.06)
        state = self.first(words).relu()
        for layer, reach in zip(self.layers, REACHES, strict=True):
            padded = torch.nn.functional.pad(torch.nn.functional.dropout(state, 0.1), (0, 0, reach, reach))
            around = [padded[:, start : start + state.shape[1]] for start in (0, reach, 2 * reach)]
            state = state + layer(torch.cat(around, dim=2)).relu()
        return self.last(state)

    def weights(self) -> dict[str, Any]:
        layers = {
            "in": self.first,
            **{str(number): layer for number, layer in enumerate(self.layers)},
            "out": self.last,
        }
        return {
            name + suffix: values.detach().numpy().T.astype(np.float16)
            for name, layer in layers.items()
            for suffix, values in (("", layer.weight), ("_bias", layer.bias))
        }


def batches(encoder: Encoder, grammar: Grammar, kinds: list[str]) -> list[tuple[Any, Any]]:
    """Sentences of one length go together."""
    by_length: dict[int, list[tuple[Any, list[int]]]] = {}
    for _ in range(SENTENCES):
        text, labels = sentence(grammar)
        if (features := word_features(encoder, text)) is not None:
            by_length.setdefault(len(labels), []).append((features.astype(np.float16), list(map(kinds.index, labels))))
    groups = (rows[start : start + BATCH] for rows in by_length.values() for start in range(0, len(rows), BATCH))
    return [(torch.tensor(np.array([x for x, _ in rows])), torch.tensor([y for _, y in rows])) for rows in groups]


def train(data: list[tuple[Any, Any]], kinds: int) -> Network:
    network = Network(data[0][0].shape[2], kinds)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=EPOCHS * len(data), pct_start=0.1)
    for epoch in range(EPOCHS):
        right = words = 0
        for features, labels in random.sample(data, len(data)):
            scores = network(features.float()).flatten(0, 1)
            optimiser.zero_grad()
            (torch.nn.functional.cross_entropy(scores, labels.flatten(), reduction="sum") / 700).backward()
            optimiser.step()
            schedule.step()
            right, words = right + int((scores.argmax(dim=1) == labels.flatten()).sum()), words + len(scores)
        print(f"epoch {epoch + 1}: {right / words:.1%} of the words right", flush=True)
    return network


def read_grammar(encoder: Encoder) -> Grammar:
    words = sorted(word for word in encoder.words() if word.isascii() and word.isalpha() and len(word) > 3)
    source = "\n".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*.txt")))
    return Grammar(source, [word for word in words if word not in FUNCTION_WORDS])


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    encoder = load_encoder(DEFAULT_ENCODER)
    grammar = read_grammar(encoder)
    kinds = sorted(set(grammar.kinds.values()))
    data = batches(encoder, grammar, kinds)
    networks = [train(data, len(kinds)).weights() for _ in range(NETWORKS)]
    weights = {name: np.stack([np.atleast_2d(each[name]) for each in networks]) for name in networks[0]}
    np.savez_compressed(HERE.parents[1] / "toolcall_guard" / FILE, kinds=np.array(kinds), **weights)


if __name__ == "__main__":
    main()
