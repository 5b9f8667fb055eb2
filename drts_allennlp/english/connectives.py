"""Discourse connectives that relate a sentence to the previous sentence, such as "however"."""

import re
from collections.abc import Sequence
from enum import Enum


class Sense(str, Enum):
    """The discourse relation that a connective signals, as in the Penn Discourse Treebank."""

    CONTRAST = "contrast"  # or concession
    RESULT = "result"
    REASON = "reason"
    LATER = "later"
    EARLIER = "earlier"
    MEANWHILE = "meanwhile"


# These connectives must start the sentence. A comma in a pattern must also be in the text.
_AT_THE_START = {
    Sense.CONTRAST: "but|yet|however ,|still ,|even so|(in|by) contrast(?! to| with)"
    "|on the contrary|conversely|instead(?! of)|despite (this|that) ,"
    "|that said|all the same ,|rather ,",
    Sense.RESULT: "so(?! far| much| many| long| that| what| do| did| does| is| was| too)"
    "|hence|accordingly|as a (result|consequence)(?! of)|for (this|that) reason"
    "|because of (this|that) ,"
    "|(this|that) (is|was|'s) why",
    Sense.REASON: "(this|that|it) (is|was|'s) because|after all ,|because(?! of)(?!.* , )",
    Sense.LATER: "then(?! again)|later|next ,|afterwards?|after (that|this) ,?|finally|eventually"
    r"|subsequently|thereafter|(soon|shortly) (after ,|afterwards?|thereafter)|(\S+ ){1,3}later ,",
    Sense.EARLIER: "earlier ,|previously|before (that|this) ,|beforehand",
    Sense.MEANWHILE: "meanwhile|in the meantime|at the same time(?! as)|simultaneously",
}
# These may also stand within the first clause.
_WITHIN = {
    Sense.CONTRAST: "however(?! much| many| long| hard)|nevertheless|nonetheless"
    "|on the other hand|, though ,",
    Sense.RESULT: "therefore|thus(?! far)|consequently",
    Sense.LATER: "(he|she|it|they|we|i|was|were|is|are) (then|later|subsequently)",
    Sense.MEANWHILE: "meanwhile",
}
_PATTERNS = [
    (sense, re.compile(f"{before}({words}) "))
    for before, table in (
        (r"(\W+ )?(and )?", _AT_THE_START),
        (r"((?!and |but |if |that |; )\S+ ){0,6}?", _WITHIN),
    )
    for sense, words in table.items()
]


def connective_sense(tokens: Sequence[str]) -> Sense | None:
    """Return the sense of the connective that ties a sentence to the one before, if it has one.

    Examples:
        >>> connective_sense("Sales , however , fell".split()).value
        'contrast'
        >>> connective_sense("As a result of the storm , sales fell".split()) is None
        True
    """
    words = " ".join([*tokens, ""]).lower()
    return next((sense for sense, pattern in _PATTERNS if pattern.match(words)), None)
