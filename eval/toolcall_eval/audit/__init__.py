"""Finds where a model breaks on the user's own tools, from a catalog and a few examples."""

from toolcall_eval.audit.auditing import audit
from toolcall_eval.audit.results import Audit, Estimate

__all__ = ["Audit", "Estimate", "audit"]
