"""Seeded rewrites of any English query that leave its answer recoverable."""

from toolcall_data.perturbations.keyboard import typos
from toolcall_data.perturbations.speech import speech_noise
from toolcall_data.perturbations.styles import STYLES, llm_style

__all__ = ["STYLES", "llm_style", "speech_noise", "typos"]
