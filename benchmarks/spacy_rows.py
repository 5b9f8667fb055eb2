"""The baseline: rows of events from spaCy's dependencies, by a few rules."""

from collections.abc import Iterator
from typing import Any

SUBJECTS, OBJECTS = ("nsubj", "nsubjpass"), ("dobj", "dative", "attr", "oprd")


def subjects(verb: Any) -> list[Any]:
    """Return a verb's subjects, else those from the clause above, else the noun it modifies."""
    if stated := [child for child in verb.children if child.dep_ in SUBJECTS]:
        return stated
    if verb.dep_ in ("conj", "xcomp", "advcl"):
        objects = [c for c in verb.head.children if c.dep_ == "dobj" and verb.dep_ == "xcomp"]
        return objects or subjects(verb.head)
    return [verb.head] if verb.dep_ in ("acl", "relcl") else []


def fillers(verb: Any) -> Iterator[Any]:
    prepositions = [child for child in verb.children if child.dep_ in ("prep", "agent", "dative")]
    below = [word for above in prepositions for word in above.children if word.dep_ == "pobj"]
    objects = [child for child in verb.children if child.dep_ in OBJECTS and child.pos_ != "ADP"]
    for word in (*subjects(verb), *objects, *below):
        yield verb.head if verb.dep_ == "relcl" and word.tag_ in ("WDT", "WP") else word


def rows(doc: Any) -> list[dict]:
    """Return an event row for each verb. Roles are only numbered, so no role name can be wrong."""

    def place(word: Any) -> dict:
        return {"characters": [word.idx, word.idx + len(word)]}

    return [
        place(verb)
        | {"negated": any(child.dep_ == "neg" for child in verb.children)}
        | {"roles": dict(enumerate(map(place, fillers(verb))))}
        for verb in doc
        if verb.pos_ == "VERB"
    ]
