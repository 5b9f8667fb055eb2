"""Turns the events and states of a normalised DRS into the rows of the table of events."""

from collections.abc import Iterator
from typing import Any

from drts_allennlp.analysis.drs import Event, NormalisedDrs, Phrase, Sentence
from drts_allennlp.text.values import Expression, Kind


def event_rows(drs: NormalisedDrs, confidence: float | None = None) -> list[dict[str, Any]]:
    """Return a row for each event or state, in the order of the text."""
    return [
        _row(event, sentence) | {"confidence": confidence, "warnings": list(sentence.warnings)}
        for sentence in drs.sentences
        for event in sentence.events
    ]


def _row(event: Event, sentence: Sentence) -> dict[str, Any]:
    subject, object_ = event.subject, event.object
    moments = list(_moments(event))
    date, time = (next((m for m in moments if (":" in m) == timed), None) for timed in (0, 1))
    return {
        "sentence": event.extent[0],
        "predicate": event.predicate,
        **({"sense": event.sense} if event.sense else {}),
        "words": event.words,
        "characters": event.characters and list(event.characters),
        "status": event.status,
        "mood": event.mood,
        "subject": subject and subject.name,
        "object": object_ and object_.name,
        "when": "; ".join(event.when) or None,
        "where": "; ".join(event.where) or None,
        "why": "; ".join(event.why) or None,
        "event_date": date,
        "event_time": time,
        "obligation": event.obligation,
        "subject_entity": subject and subject.entity,
        "object_entity": object_ and object_.entity,
        "negated": event.negated,
        "modality": event.modality,
        "conditional": event.conditional,
        "reported_by": event.reported_by,
        "tense": event.tense,
        "roles": {role: _filler(phrase) for role, phrase in event.roles},
        "text": sentence.text,
    }


def _moments(event: Event) -> Iterator[str]:
    """Yield each date and time of day among an event's roles. A range is written ``start/end``."""
    for keys in map(value_keys, event.values):
        values = [keys[key] for key in ("value", "min", "max") if key in keys]
        if values and isinstance(values[0], str):
            yield "/".join(values)


def _filler(phrase: Phrase) -> dict[str, Any]:
    return {
        "words": phrase.words,
        "characters": phrase.characters and list(phrase.characters),
        **({"refers_to": phrase.refers_to} if phrase.is_pronoun else {}),
        **({} if phrase.quantity is None else {"quantity": phrase.quantity}),
        "phrase": phrase.phrase,
        "entity": phrase.entity,
        **(value_keys(phrase.amount) if phrase.amount else {}),
        **({"members": list(map(_filler, phrase.members))} if phrase.members else {}),
    }


def value_keys(expression: Expression) -> dict[str, Any]:
    """Return the keys that a value expression adds to a role filler in an event row.

    The keys are ``value``, or ``min`` and ``max`` for the limits, and any ``unit`` and
    ``currency``.
    """
    keys: dict[str, Any] = {}
    if expression.kind is Kind.RANGE:
        keys["min"], keys["max"] = (part.value for part in expression.parts)
    elif expression.value is not None:
        keys[{"<": "max", ">": "min", "": "value"}[expression.bound[:1]]] = expression.value
    units = {"unit": expression.unit, "currency": expression.currency} if keys else {}
    return keys | {key: name for key, name in units.items() if name}
