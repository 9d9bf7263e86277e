"""Speak the queries of `sources/speech/spoken.yaml` with Piper, and write down what Whisper hears.

    pip install piper-tts torch transformers
    python dataset_builder/make_transcripts.py

Piper is GPL, so it is used here and is no dependency of the package. Only queries that are new or changed are spoken.
Read each new transcript, and list in `left_out.yaml` those from which the answer can't be recovered. Never edit one.
"""

import argparse
import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from toolcall_data.source_files import SOURCES, read_folder, read_source

RECOGNISER = "openai/whisper-tiny"
VOICES_REPOSITORY = "rhasspy/piper-voices"
WHISPER_RATE = 16_000


@cache
def load_voice(name: str) -> Any:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper import PiperConfig, PiperVoice

    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
    config = json.loads(Path(hf_hub_download(VOICES_REPOSITORY, f"{stem}.onnx.json")).read_text(encoding="utf-8"))
    # One thread, so that sums are made in one order and the audio repeats.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(VOICES_REPOSITORY, f"{stem}.onnx"), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(config))


def speak(text: str, voice_name: str) -> Any:
    """`text` as samples at Whisper's rate. Piper's own noise is off, which makes it repeatable."""
    import numpy as np
    from piper import SynthesisConfig
    from scipy.signal import resample_poly

    voice = load_voice(voice_name)
    sentences = voice.synthesize(text, SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0))
    audio = np.concatenate([sentence.audio_float_array for sentence in sentences])
    return resample_poly(audio, WHISPER_RATE, voice.config.sample_rate)


@cache
def load_recogniser() -> Callable[[Any], str]:
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(RECOGNISER)
    model = WhisperForConditionalGeneration.from_pretrained(RECOGNISER)

    def transcribe(audio: Any) -> str:
        features = processor(audio, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", do_sample=False, max_new_tokens=96)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0]).strip()

    return transcribe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, default=SOURCES / "speech" / "transcripts.jsonl")
    out = parser.parse_args().out

    queries = {task["id"]: task["query"] for tasks in read_folder("tasks").values() for task in tasks}
    earlier = [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()] if out.exists() else []
    known = {(row["id"], row["voice"], row["query"]): row for row in earlier}
    wanted = [(task_id, voice, queries[task_id]) for task_id, voice in read_source("speech/spoken.yaml").items()]

    def save() -> None:
        lines = [json.dumps(known[key], ensure_ascii=False) + "\n" for key in wanted if key in known]
        out.write_text("".join(lines), encoding="utf-8", newline="\n")

    for task_id, voice, query in wanted:
        if (task_id, voice, query) not in known:
            transcript = load_recogniser()(speak(query, voice))
            known[task_id, voice, query] = {
                "id": task_id,
                "query": query,
                "transcript": transcript,
                "voice": voice,
                "synthesiser": f"piper-tts {version('piper-tts')}",
                "recogniser": RECOGNISER,
            }
            print(f"{task_id}: {transcript}", flush=True)
            save()
    save()


if __name__ == "__main__":
    main()
