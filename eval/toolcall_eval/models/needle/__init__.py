"""Needle, through the `cactus-needle` package."""

from toolcall_eval.models.needle.model import NeedleModel, load

__all__ = ["NeedleModel", "load"]
