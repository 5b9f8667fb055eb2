"""Lexical axioms about the words of a premise and a claim, from WordNet and small tables."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from drts_allennlp.analysis.drs import (
    OBJECT,
    OF_PHRASE,
    PERSON,
    POSSESSOR,
    SOLE,
    SUBJECT,
    TOOK_PLACE,
    Concept,
)
from drts_allennlp.english import inference
from drts_allennlp.logic.formulas import (
    Compare,
    Exists,
    Formula,
    Holds,
    Measure,
    Not,
    Term,
    all_of,
    rule,
)
from drts_allennlp.logic.translation import name_term
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.reasoning.sides import Side
from drts_allennlp.reasoning.solving import Deadline
from drts_allennlp.text import wordnet

_W, _E, _X, _Y = (Variable("Z", number) for number in range(1, 5))
_PEOPLE = 18  # a lexicographer file of WordNet
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_CACHED_CONCEPTS = 50_000


class Axiom(NamedTuple):
    """An axiom: a description in English, and the formula."""

    text: str
    formula: Formula


class Meaning(NamedTuple):
    """The WordNet synsets that are related to some senses of a concept.

    Attributes:
        own: The synsets of the chosen senses.
        any: For a noun, the synsets of all its senses; otherwise the same as ``own``. This lets
            "instrument" match "violin" in whichever sense is a hypernym of "violin".
        above: The hypernyms of the chosen senses. An adjective has none.
        effects: The synsets for what a verb causes its object to do.
        verbs: The verbs that are derivationally related to any sense of a noun.
    """

    own: frozenset[int]
    any: frozenset[int]
    above: frozenset[int]
    effects: frozenset[int]
    verbs: frozenset[int]

    @property
    def given(self) -> frozenset[int]:
        """All the synsets that the concept may entail."""
        return self.own | self.above | self.effects | self.verbs


@lru_cache(_CACHED_CONCEPTS)
def meaning(concept: Concept, senses: frozenset[int] = frozenset({0})) -> Meaning:
    """Return a concept's WordNet synsets with their hypernyms, effects and derived verbs.

    ``senses`` has the numbers of the senses to use, and 0 stands for the usual sense.
    """
    table, known = wordnet.table(), wordnet.senses(*concept)
    chosen = [known[sense - 1] for sense in senses if 1 < sense <= len(known)]
    chosen += _usual_sense(known) if min(senses) <= 1 else []
    own = frozenset(table.synsets[chosen].tolist())
    rows = [table.ancestors[synset, 1:].tolist() for synset in own if concept.pos in "nv"]
    if concept != PERSON and any(table.classes[synset] == _PEOPLE for synset in own):
        rows.append(list(meaning(PERSON).own))  # WordNet has a driver only as a causal agent.
    return Meaning(
        own,
        frozenset(table.synsets[known.start : known.stop].tolist()) if concept.pos == "n" else own,
        frozenset(synset for row in rows for synset in row) - {wordnet.NONE},
        _linked("effects", own),
        frozenset(map(table.synsets.item, _linked("verbs", known))),
    )


def _usual_sense(senses: range) -> list[int]:
    """Return a list with the first sense, or an empty list if that sense is probably a name.

    The first sense of "crane" is an example: it is a person, and is unattested.
    """
    table = wordnet.table()
    classes = table.classes[table.synsets[senses.start : senses.stop]].tolist()
    is_name = classes[:1] == [_PEOPLE] and set(classes) != {_PEOPLE}
    return [] if is_name and not table.frequencies[senses[0]] else list(senses[:1])


def axioms(premise: Side, claim: Side, end: Deadline) -> Iterator[Axiom]:
    """Yield the lexical axioms that relate the concepts of a premise and a claim."""
    concepts = sorted(premise.senses.keys() | claim.senses.keys())
    meanings = {
        c: meaning(c, frozenset({*premise.senses.get(c, ()), *claim.senses.get(c, ())}))
        for c in concepts
        if c.pos
    }
    graded = premise.graded | claim.graded
    wanted = claim.senses.keys() | premise.supposed  # Nothing follows from any other concept.
    for one, other in permutations(meanings, 2):
        end.left()
        if one.pos == other.pos and other in wanted:
            yield from _kinds(one, other, meanings[one], meanings[other])
        if one.pos == other.pos == "a" and one < other and _of_one_scale(one, other, meanings):
            yield _opposites(one, other, not graded.isdisjoint((one, other)))
        if (one.pos, other.pos) == ("n", "v") and not wanted.isdisjoint((one, other)):
            yield from _nominal(one, other, meanings[one])
    yield from map(_graded, sorted(graded))
    yield from _converses(meanings.keys())
    yield from _places(meanings, [*premise.names, *claim.names])


def _linked(pairs: str, firsts: Iterable[int]) -> frozenset[int]:
    return frozenset(other for first in firsts for other in wordnet.links(pairs).get(first, ()))


def _holds(name: object, *terms: Term) -> Holds:
    return Holds(str(name), _W, terms)


def _renaming(
    one: Concept, other: Concept, roles: Iterable[tuple[str, str]], *given: Formula
) -> Formula:
    """Return rules that an event of the concept ``one`` is also an event of ``other``.

    The rules apply if the ``given`` formulas hold. Each pair in ``roles`` maps a role of ``one`` to
    a role of ``other``.
    """
    event, variables = [_holds(one, _E), *given], (_W, _E, *[_Y] * bool(given))
    rules = (
        rule(
            (*variables, _X),
            [*event, _holds(one.role(old), _E, _X)],
            _holds(other.role(new), _E, _X),
        )
        for old, new in roles
    )
    return all_of([rule(variables, event, _holds(other, _E)), *rules])


def _kinds(one: Concept, other: Concept, ours: Meaning, theirs: Meaning) -> Iterator[Axiom]:
    first, second = (concept.lemma.replace("_", " ") for concept in (one, other))
    is_same = not ours.own.isdisjoint(theirs.own)
    if is_same or not ours.above.isdisjoint(theirs.any):
        text = f"{first} {'means' if is_same else 'is a kind of'} {second}"
        if one.pos == "v":
            yield Axiom(text, _renaming(one, other, ((r, r) for r in (SUBJECT, OBJECT, SOLE))))
        else:
            names = ((one, other), (one.as_property, other.as_property))
            yield Axiom(
                text, all_of(rule((_W, _X), [_holds(a, _X)], _holds(b, _X)) for a, b in names)
            )
    elif not ours.effects.isdisjoint(theirs.own):
        roles = ((OBJECT, SUBJECT), (OBJECT, SOLE))
        yield Axiom(f"to {first} is to make {second}", _renaming(one, other, roles))


def _of_one_scale(one: Concept, other: Concept, meanings: Mapping[Concept, Meaning]) -> bool:
    """Whether two adjectives are opposites on one scale, and so exclude each other.

    Being antonyms in WordNet is not enough: one can be both "hungry" and "thirsty".
    """
    ours, theirs = meanings[one].own, meanings[other].own
    if not any(wordnet.are_antonyms(*pair) for pair in product(ours, theirs)):
        return (one.lemma, other.lemma) in inference.ONE_SCALE
    short, long = sorted((one.lemma, other.lemma), key=len)
    is_negation = any(long == prefix + short for prefix in _NEGATIVE_PREFIXES)
    is_listed = (one.lemma, other.lemma) in inference.ONE_SCALE
    return is_negation or is_listed or bool(_linked("scales", ours) & _linked("scales", theirs))


def _opposites(one: Concept, other: Concept, is_graded: bool) -> Axiom:
    first, second = (_holds(f"{adjective.as_property} now", _X) for adjective in (one, other))
    formulas = [rule((_W, _X), [first], Not(second))]
    for a, b in ((one, other), (other, one)) if is_graded else ():
        more = Compare(">", _degree(a, _X), _degree(a, _Y))
        formulas.append(rule((_W, _X, _Y), [more], Compare(">", _degree(b, _Y), _degree(b, _X))))
    return Axiom(f"{one.lemma} is the opposite of {other.lemma}", all_of(formulas))


def _degree(adjective: Concept, term: Term) -> Measure:
    return Measure(str(adjective), (_W, term))


def _graded(adjective: Concept) -> Axiom:
    name, lemma = adjective.as_property, adjective.lemma
    is_as_much = Compare(">=", _degree(adjective, _Y), _degree(adjective, _X))
    given = _holds(f"{name} now", _X), is_as_much
    formula = rule((_W, _X, _Y), given, _holds(name, _Y), _holds(f"{name} now", _Y))
    return Axiom(f"what is as {lemma} as something {lemma} is {lemma}", formula)


def _nominal(noun: Concept, verb: Concept, ours: Meaning) -> Iterator[Axiom]:
    """Yield the axiom that links a noun to the verb it is derived from, if there is one.

    An event noun describes the same event as its verb. An agent noun gives the verb's subject: the
    founder of a firm has founded it. WordNet's links name no role, so only nouns in "-er" and "-or"
    count as agent nouns.
    """
    table = wordnet.table()
    if ours.verbs.isdisjoint(table.synsets[list(wordnet.senses(*verb))].tolist()):
        return
    text = f"{noun.lemma} is the noun of {verb.lemma}"
    if noun.lemma.endswith(("er", "or")) and noun.lemma != verb.lemma:
        roles = (_holds(verb.role(r), _E, term) for r, term in ((SUBJECT, _X), (OBJECT, _Y)))
        tense = _holds(PAST if verb.lemma in inference.ONCE | {"win"} else PRESENT, _E)
        done = Exists((_E,), all_of([_holds(verb, _E), *roles, tense]))
        yield Axiom(text, rule((_W, _X, _Y), [_holds(noun, _X), _holds("of", _X, _Y)], done))
    elif not wordnet.first_classes(noun.lemma, "n", 3).isdisjoint(inference.OF_EVENTS):
        event, of = [_holds(noun, _E), _holds(TOOK_PLACE, _E)], _holds(OF_PHRASE, _E, _X)
        doer, thing = _holds(verb.role(SUBJECT), _E, _Y), _holds(verb.role(OBJECT), _E, _X)
        formulas = [
            _renaming(verb, noun, [(OBJECT, "of"), (SUBJECT, "by")]),
            rule((_W, _E), event, _holds(verb, _E), _holds(PAST, _E)),
            rule((_W, _E, _X), [*event, of], thing),
            rule((_W, _E, _Y), [*event, _holds("by", _E, _Y)], doer),
            rule((_W, _E, _X, _Y), [*event, of, _holds(POSSESSOR, _E, _Y)], doer),
        ]
        yield Axiom(text, all_of(formulas))


def _converses(concepts: Iterable[Concept]) -> Iterator[Axiom]:
    verbs = {concept.lemma for concept in concepts if concept.pos == "v"}
    for lemmas, roles in inference.CONVERSES.items():
        if verbs.issuperset(lemmas):
            one, other = (Concept(lemma, "v") for lemma in lemmas)
            back = {new: old for old, new in roles.items()}
            both = _converse(one, other, roles), _converse(other, one, back)
            yield Axiom(f"{one.lemma} is the converse of {other.lemma}", all_of(both))


def _converse(one: Concept, other: Concept, roles: Mapping[str, str]) -> Formula:
    """Return rules that derive an event of the verb ``other`` from its converse ``one``.

    The role that becomes the new subject must be present: "works for a firm" entails that the firm
    employs someone, but "works" alone does not entail "is employed".
    """
    needed = next(old for old, new in roles.items() if new == SUBJECT)
    pairs = [*roles.items(), *[(needed, SOLE)] * (OBJECT not in roles.values())]
    return _renaming(one, other, pairs, _holds(one.role(needed), _E, _Y))


def _places(
    meanings: Mapping[Concept, Meaning], names: Iterable[tuple[str, ...]]
) -> Iterator[Axiom]:
    known = {"_".join(words): words for words in names}
    for adjective, ours in meanings.items():
        for place in {wordnet.table().places.get(n, "") for n in ours.own} & known.keys():
            words, holds = known[place], _holds(adjective.as_property, _X)
            is_from, is_of = (_holds(name, _X, name_term(words)) for name in ("from", "of"))
            rules = rule((_W, _X), [holds], is_from, is_of), rule((_W, _X), [is_from], holds)
            yield Axiom(f"{adjective.lemma} means from {' '.join(words)}", all_of(rules))
