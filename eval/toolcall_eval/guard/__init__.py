"""Checks that stand between a tool-calling model and the tools. Light enough to import into an app."""

from toolcall_eval.guard.checking import Guard
from toolcall_eval.guard.decision import Decision, Finding
from toolcall_eval.guard.settings import GuardSettings

__all__ = ["Decision", "Finding", "Guard", "GuardSettings"]
