"""The dataset: its authored sources, the perturbations that vary them, and the Hugging Face export."""

from toolcall_data.perturbations import STYLES, llm_style, speech_noise, typos

__all__ = ["STYLES", "llm_style", "speech_noise", "typos"]
