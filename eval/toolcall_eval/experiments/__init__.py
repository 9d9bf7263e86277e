"""The study. Each experiment is a function from scored records to a typed result, in the module of its name."""

from toolcall_eval.experiments.extraction import ExtractionRates, extraction_rates
from toolcall_eval.experiments.request_kinds import RequestKind, request_kinds
from toolcall_eval.experiments.study import Study, run_study

__all__ = ["ExtractionRates", "RequestKind", "Study", "extraction_rates", "request_kinds", "run_study"]
