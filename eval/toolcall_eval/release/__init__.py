"""Makes the dataset, the `evaluate` modules and the Space usable elsewhere: by name, in a folder, on the Hub."""

from toolcall_eval.release.building import Build, build
from toolcall_eval.release.modules import MODULES
from toolcall_eval.release.publishing import Publication, publish
from toolcall_eval.release.registering import register

__all__ = ["MODULES", "Build", "Publication", "build", "publish", "register"]
