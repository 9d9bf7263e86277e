"""A small sentence encoder, run through ONNX Runtime on one thread."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

from toolcall_guard.decision import EncoderUnavailable
from toolcall_guard.settings import DEFAULT_ENCODER

Vector = NDArray[np.float32]

_DEFAULT_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 96
_UNALIKE = (
    "Where did the cat go?", "Prices rose in March", "Peel two onions", "My knee hurts", "The bridge is made of steel",
    "Who won the match?", "Sing a lullaby", "It has been a long week",
)  # fmt: skip


class Encoder:
    """`source` is a repository on the Hub, or a folder, with `tokenizer.json` and an ONNX model.

    `swapped` are weights that take the place of the model's own, by name.
    """

    def __init__(self, source: str, swapped: Mapping[str, Vector] | None = None) -> None:
        self.source = source
        self._model, tokenizer = _find(source, _MODEL_FILES), _find(source, ("tokenizer.json",))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        # The session reads these where they are, so they must live as long as it does.
        self._swapped = {name: onnxruntime.OrtValue.ortvalue_from_numpy(each) for name, each in (swapped or {}).items()}
        for name, weights in self._swapped.items():
            options.add_initializer(name, weights)
        self.encode = functools.lru_cache(maxsize=2048)(self._encode)
        self.tokens = functools.lru_cache(maxsize=8)(self._tokens)
        try:
            self._session = onnxruntime.InferenceSession(str(self._model), options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MOST_TOKENS)
            self._inputs = {each.name for each in self._session.get_inputs()}
            self._first_token_stands_for_all = _pools_by_first_token(tokenizer.parent)
            unalike = np.array([self.encode(text) for text in _UNALIKE])
        except Exception as error:  # Both libraries raise plain exceptions.
            raise EncoderUnavailable(f"the sentence encoder {source} can't be run: {error}") from None
        self.floor = float((unalike @ unalike.T)[np.triu_indices(len(unalike), 1)].mean())
        """The cosine of sentences that have nothing in common, which differs much between encoders."""

    @functools.cached_property
    def is_default(self) -> bool:
        """By name, or as a copy in a folder. The guard's trained parts read no other."""
        return self.source == DEFAULT_ENCODER or hashlib.sha256(self._model.read_bytes()).hexdigest() == _DEFAULT_SHA256

    def likeness(self, these: Vector, those: Vector) -> Any:
        """Cosines, on a scale from 0 for unrelated sentences to 1 for the same."""
        return (these @ those.T - self.floor) / (1 - self.floor)

    def words(self) -> list[str]:
        return list(self._tokenizer.get_vocab())

    def _encode(self, text: str) -> Vector:
        output = self.tokens(text)[0]
        if output.ndim == 2:
            output = output[0] if self._first_token_stands_for_all else output.mean(axis=0)
        vector: Vector = output / np.linalg.norm(output)
        return vector

    def _tokens(self, text: str) -> tuple[Vector, list[tuple[int, int]]]:
        """The model's output, and the characters at which each token starts and stops."""
        # One at a time: padding in a batch changes a quantised model's output.
        read = self._tokenizer.encode(text[: 20 * _MOST_TOKENS].encode(errors="replace").decode())
        ids = np.array([read.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0], read.offsets


@functools.lru_cache(maxsize=4)
def load_encoder(source: str) -> Encoder:
    return Encoder(source)


@functools.cache
def stored_arrays(name: str) -> Mapping[str, Any]:
    """The arrays of one of the package's files, with numbers in full precision."""
    with (files("toolcall_guard") / name).open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return {key: each.astype(np.float32) if each.dtype.kind == "f" else each for key, each in stored.items()}


def _find(source: str, names: tuple[str, ...]) -> Path:
    """The first of the files that is there. The Hub is asked only if its cache has none."""
    if Path(source).is_dir() or Path(source).is_absolute():
        for name in names:
            if (Path(source) / name).is_file():
                return Path(source) / name
        raise EncoderUnavailable(f"the sentence encoder's folder {source} has no {' or '.join(names)}")
    cause = ""
    for offline in (True, False):
        for name in names:
            try:
                return Path(hf_hub_download(source, name, local_files_only=offline))
            except Exception as error:  # The Hub's client passes on those of its HTTP library.
                cause = cause or ("" if offline else (str(error).strip() or type(error).__name__).splitlines()[0])
    raise EncoderUnavailable(
        f"the sentence encoder {source} can't be had ({cause}); name a folder that holds it with `encoder=`, "
        "or use Guard(tools), which goes by rules alone"
    )


def _pools_by_first_token(folder: Path) -> bool:
    config = folder / "1_Pooling" / "config.json"
    return config.is_file() and bool(json.loads(config.read_text(encoding="utf-8")).get("pooling_mode_cls_token"))
