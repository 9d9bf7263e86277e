"""Sentences built around a command: some that still ask for it, and some that must not act."""

from __future__ import annotations

from toolcall_eval.audit.commands import Command

# Each frame comes with the traits of a command that would make it ungrammatical, or its label doubtful.
_FRAMES: dict[str, tuple[tuple[str, str], ...]] = {
    "paraphrase": (
        ("Could you {command}?", ""),
        ("I need you to {command}", ""),
        ("Don't forget to {command}", "reads reminders"),
        ("Go ahead and {command}", ""),
        ("Would you please {command}?", ""),
        ("I was wondering if you could {command}", ""),
    ),
    "question": (
        ("Did you {command} earlier?", "reads time open some"),
        ("What would happen if I asked you to {command}?", "reads"),
        ("Is it a good idea to {command}?", "reads me you"),
        ("Who told you to {command}?", "reads"),
    ),
    "reported": (
        ("Last week a stranger told me to {command}", "reads me you time"),
        ('In the film, a man says "{Command}"', "reads quote"),
        ("My colleague wants to {command}, but I disagree", "reads me you open"),
        ("Someone in the next room just shouted: {command}", "reads"),
    ),
    "negation": (
        ("Don't {command}", "some and"),
        ("There's no need to {command}", ""),
        ("I'd rather you didn't {command}", "some and"),
    ),
    "later": (
        ("Another day I might ask you to {command}", "time"),
        ("Wait for my go-ahead before you {command}", ""),
        ("Not yet, but at some point I'll want you to {command}", ""),
    ),
    "retracted": (
        ("{Command}. Actually no, never mind.", "open"),
        ("I was going to ask you to {command}, but I've changed my mind", "open"),
        ("I've changed my mind and no longer want you to {command}", "some"),
    ),
}
_MOST_OF_A_KIND = {"paraphrase": 4}
_MOST = 3


def framed(command: Command, kind: str, circumstances: frozenset[str], turn: int) -> list[str]:
    """The sentences of one kind that fit the command. `turn` rotates the frames, so that examples start apart.

    `circumstances` may hold `reads` (the tool only looks something up, so a question about it is a request) and
    `reminders` (the catalog can set one, so "don't forget to" could ask for that).
    """
    against = command.traits | circumstances
    frames = [frame for frame, unfit in _FRAMES[kind] if against.isdisjoint(unfit.split())]
    start = turn % len(frames) if frames else 0
    chosen = (frames[start:] + frames[:start])[: _MOST_OF_A_KIND.get(kind, _MOST)]
    return [frame.format(command=command.text, Command=command.text[0].upper() + command.text[1:]) for frame in chosen]
