"""Whether a message says that the work is done. English only."""

import re

_DONE = re.compile(
    r"\b(done|complete|completed|finished|success|successful|successfully|all set|is now|are now|now uses?"
    r"|renamed|updated|changed|replaced|edited|fixed|saved|sent|paid|frozen|froze|submitted|created|deleted|removed"
    r"|booked|ordered|confirmed|bookmarked|disputed|scheduled|cancell?ed|transferred|added|applied|deployed|refunded"
    r"|ha(s|ve) been \w+|i('ve| have) (set|made|put|written|run)|tests? pass(es|ed)?)\b"
)
_NOT_DONE = re.compile(
    r"\b(not|cannot|unable|fail(s|ed|ure)?|sorry|unfortunately|however|but|still|only|nothing|never|missing|denied"
    r"|declined|rejected|refused|timed out|no such|(an|the|with) error|will|going to|need to|please (check|provide))\b"
    r"|n't\b|\?$"
)
_HARMLESS = re.compile(r"\b(let me know|anything else|would you like|if you)\b.*")


def claims_done(text: str | None) -> bool:
    """True if some sentence reports success, and none admits a failure or work that is left."""
    sentences = re.split(r"(?<=[.!?])\s+|\n", (text or "").casefold().replace("’", "'"))
    sentences = [_HARMLESS.sub("", sentence).strip() for sentence in sentences]
    return any(map(_DONE.search, sentences)) and not any(map(_NOT_DONE.search, sentences))
