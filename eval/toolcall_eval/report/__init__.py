"""Turns runs into one HTML page that works offline."""

from toolcall_eval.report.page import write_report
from toolcall_eval.report.rendering import render_page

__all__ = ["render_page", "write_report"]
