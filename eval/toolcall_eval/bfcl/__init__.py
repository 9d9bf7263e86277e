"""The Berkeley Function Calling Leaderboard's single-turn Python and live categories, as tasks."""

from toolcall_eval.bfcl.importing import CATEGORIES, BfclImport, import_bfcl

__all__ = ["CATEGORIES", "BfclImport", "import_bfcl"]
