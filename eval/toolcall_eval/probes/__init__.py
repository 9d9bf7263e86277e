"""The two experiments that need a live model. They never use the cache, and store what they find in the run."""

from toolcall_eval.probes.determinism import Determinism
from toolcall_eval.probes.probing import run_probes
from toolcall_eval.probes.runtime import Runtime
from toolcall_eval.probes.stored import Probes, load_probes

__all__ = ["Determinism", "Probes", "Runtime", "load_probes", "run_probes"]
