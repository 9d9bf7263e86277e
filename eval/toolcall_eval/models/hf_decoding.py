"""Greedy decoding that computes a catalog once and checks several guessed tokens in each step."""

from __future__ import annotations

import copy
import inspect
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch
from transformers import DynamicCache
from transformers.cache_utils import DynamicLayer

CHUNK = 512
"""Prompt tokens in one forward pass. It bounds the memory that attention takes."""
GUESS_LENGTHS = {4: 11, 3: 7, 2: 5, 1: 3}
"""How many tokens to guess after the last n tokens were seen before. Wrong guesses cost little, but not nothing."""

Tokens = tuple[int, ...]
Ending = Literal["stop", "length", "timeout"]


@dataclass(frozen=True, slots=True)
class Generation:
    tokens: list[int]
    log_probabilities: list[float]
    ending: Ending


class Decoder:
    """Keeps the keys and values of the last prompt.

    A prompt comes in segments, and only whole segments are reused. So the arithmetic for a prompt is the same whatever
    was asked before it, and so is the answer, to the last bit.
    """

    def __init__(self, network: Any, end_tokens: frozenset[int]) -> None:
        self._network = network
        self._end_tokens = end_tokens
        parameters = inspect.signature(network.forward).parameters
        self._trims_logits = "logits_to_keep" in parameters
        self._cache_name = next((name for name in ("cache", "cache_params") if name in parameters), "past_key_values")
        # Sliding windows and recurrent layers forget, so their state can only be copied, not wound back.
        layers = {type(layer) for layer in DynamicCache(config=network.config).layers}
        self._rewinds = layers == {DynamicLayer} and not getattr(network, "_is_stateful", False)
        self._segments: list[Tokens] = []
        self._cache: Any = None

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def prepare(self, segments: Sequence[Tokens]) -> None:
        """Make the cache hold exactly these segments."""
        shared = 0
        while shared < min(len(segments), len(self._segments)) and segments[shared] == self._segments[shared]:
            shared += 1
        if shared == 0 or (shared < len(self._segments) and not self._rewinds):
            shared, self._cache = 0, self._empty_cache()
        elif self._rewinds:
            _rewind(self._cache, sum(map(len, segments[:shared])))
        # Should a pass be interrupted, the cache is in no known state.
        self._segments = []
        for segment in segments[shared:]:
            _, self._cache = self._read(segment, self._cache)
        self._segments = list(segments)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def generate(
        self, segments: Sequence[Tokens], limit: int, is_finished: Callable[[list[int]], bool], deadline: float
    ) -> Generation:
        """The likeliest token, again and again, after the segments of a prompt."""
        self.prepare(segments[:-1])
        kept, self._segments = self._segments, []
        logits, cache = self._read(segments[-1], self._cache if self._rewinds else copy.deepcopy(self._cache))
        self._segments = list(segments) if self._rewinds else kept
        seen = _Repeats([token for segment in segments for token in segment])
        tokens: list[int] = []
        scores: list[float] = []
        guess: list[int] = []
        while True:
            best = torch.log_softmax(logits.float(), dim=-1).max(dim=-1)
            for token, score, guessed in zip(best.indices.tolist(), best.values.tolist(), [*guess, None], strict=True):
                tokens.append(token)
                scores.append(score)
                seen.add(token)
                if token in self._end_tokens or is_finished(tokens):
                    return Generation(tokens, scores, "stop")
                if len(tokens) >= limit:
                    return Generation(tokens, scores, "length")
                if token != guessed:
                    break
            if time.perf_counter() > deadline:
                return Generation(tokens, scores, "timeout")
            if self._rewinds:
                _rewind(cache, len(seen.tokens) - 1)
                guess = seen.guess()[: limit - len(tokens) - 1]
            logits, cache = self._forward([tokens[-1], *guess], cache, keep=1 + len(guess))

    def _empty_cache(self) -> Any:
        if not self._rewinds:
            return None
        cache = DynamicCache(config=self._network.config)
        cache.layers = [_RoomyLayer() for _ in cache.layers]
        return cache

    def _read(self, tokens: Tokens, cache: Any) -> tuple[Any, Any]:
        for start in range(0, len(tokens), CHUNK):
            logits, cache = self._forward(tokens[start : start + CHUNK], cache, keep=1)
        return logits, cache

    def _forward(self, tokens: Sequence[int], cache: Any, keep: int) -> tuple[Any, Any]:
        output = self._network(
            input_ids=torch.tensor([tokens], device=self._network.device),
            use_cache=True,
            **{self._cache_name: cache},
            **({"logits_to_keep": keep} if self._trims_logits else {}),
        )
        return output.logits[0, -keep:], output[self._cache_name]


class _Repeats:
    """Guesses that text goes on as it did before. A call mostly copies names from the catalog and the request."""

    def __init__(self, tokens: list[int]) -> None:
        self.tokens: list[int] = []
        self._follows: dict[Tokens, int] = {}
        for token in tokens:
            self.add(token)

    def add(self, token: int) -> None:
        for n in GUESS_LENGTHS:
            self._follows[tuple(self.tokens[-n:])] = len(self.tokens)
        self.tokens.append(token)

    def guess(self) -> list[int]:
        for n, length in GUESS_LENGTHS.items():
            if (place := self._follows.get(tuple(self.tokens[-n:]))) is not None:
                return self.tokens[place : place + length]
        return []


class _RoomyLayer(DynamicLayer):  # type: ignore[misc]
    """Writes into spare room. The stock layer copies the whole catalog's keys and values at every step."""

    _room: tuple[Any, ...] = ()
    keys: Any
    values: Any

    def update(self, key_states: Any, value_states: Any, *args: Any, **kwargs: Any) -> tuple[Any, Any]:
        start = self.keys.shape[-2] if self._room else 0
        end = start + key_states.shape[-2]
        if not self._room or end > self._room[0].shape[-2]:
            old = self._room
            self._room = tuple(
                new.new_empty(*new.shape[:2], 2 * end, new.shape[3]) for new in (key_states, value_states)
            )
            for room, held in zip(self._room, old, strict=False):
                room[:, :, :start] = held[:, :, :start]
            self.dtype, self.device, self.is_initialized = key_states.dtype, key_states.device, True
        self._room[0][:, :, start:end] = key_states
        self._room[1][:, :, start:end] = value_states
        self.keys, self.values = (room[:, :, :end] for room in self._room)
        return self.keys, self.values


def _rewind(cache: Any, length: int) -> None:
    if surplus := cache.get_seq_length() - length:
        cache.crop(-surplus)
