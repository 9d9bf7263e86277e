"""A training case as the guard itself would meet it."""

from __future__ import annotations

from collections.abc import Sequence

from toolcall_guard.checking import clean
from toolcall_guard.conversation import read_conversation
from toolcall_guard.fitting import learn
from toolcall_guard.hearing import Hearing, Knowledge
from toolcall_guard.settings import GuardSettings
from toolcall_metrics import DEFAULT_SYSTEM, Call, Prediction, Tool


def know(tools: Sequence[Tool], encoder: str | None = None) -> Knowledge:
    return learn(tools, GuardSettings(encoder=encoder))


def hear(known: Knowledge, request: str, call: Call) -> Hearing:
    return Hearing(known, read_conversation(clean(request, known.settings), (), DEFAULT_SYSTEM), [call], Prediction())
