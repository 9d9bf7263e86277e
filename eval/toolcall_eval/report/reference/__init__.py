"""Writes docs/results.md from the reference runs: `python -m toolcall_eval.report.reference docs/results.md`."""
