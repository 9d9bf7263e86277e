"""The study. Each experiment is a function from scored records to a typed result."""

from toolcall_eval.experiments.request_kinds import RequestKind, request_kinds

__all__ = ["RequestKind", "request_kinds"]
