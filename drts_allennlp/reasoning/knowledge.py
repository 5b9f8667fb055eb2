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
from drts_allennlp.english import inference, word_classes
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
        effects: For a verb, the synsets of what it causes its object to do: "die" for "kill".
        verbs: The verbs that are derivationally related to any sense of a noun.
    """

    own: frozenset[int]
    any: frozenset[int]
    above: frozenset[int]
    effects: frozenset[int]
    verbs: frozenset[int]

    @property
    def given(self) -> frozenset[int]:
        """The synsets that the concept may entail: its own, hypernyms, effects and verbs."""
        return self.own | self.above | self.effects | self.verbs


@lru_cache(_CACHED_CONCEPTS)
def meaning(concept: Concept, senses: frozenset[int] = frozenset({0})) -> Meaning:
    """Return a concept's WordNet synsets with their hypernyms, effects and derived verbs.

    ``senses`` has the WordNet sense numbers to use. 0 means that the parse states no sense, and
    selects the first sense.
    """
    table, all_senses = wordnet.table(), wordnet.senses(*concept)
    chosen = [all_senses[sense - 1] for sense in senses if 1 < sense <= len(all_senses)]
    chosen += _usual_sense(all_senses) if min(senses) <= 1 else []
    synsets = frozenset(table.synsets[chosen].tolist())
    rows = [table.ancestors[synset, 1:].tolist() for synset in synsets if concept.pos in "nv"]
    if concept != PERSON and any(
        table.classes[synset] == word_classes.PERSON for synset in synsets
    ):
        rows.append(list(meaning(PERSON).own))  # WordNet has a driver only as a causal agent.
    return Meaning(
        synsets,
        frozenset(table.synsets[all_senses.start : all_senses.stop].tolist())
        if concept.pos == "n"
        else synsets,
        frozenset(synset for row in rows for synset in row) - {wordnet.NONE},
        _linked("effects", synsets),
        frozenset(map(table.synsets.item, _linked("verbs", all_senses))),
    )


def _usual_sense(senses: range) -> list[int]:
    """Return a list with a word's first WordNet sense, or no sense if that is probably a name.

    The first sense of "crane" is the writer Stephen Crane. Such a sense is recognised as a person
    with a corpus frequency of 0, in a word that also has other kinds of sense.
    """
    table = wordnet.table()
    classes = table.classes[table.synsets[senses.start : senses.stop]].tolist()
    is_name = classes[:1] == [word_classes.PERSON] and set(classes) != {word_classes.PERSON}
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
    targets = claim.senses.keys() | premise.supposed  # No proof needs to derive other concepts.
    for first, second in permutations(meanings, 2):
        end.left()
        if first.pos == second.pos and second in targets:
            yield from _hypernym_axioms(first, second, meanings[first], meanings[second])
        if (
            first.pos == second.pos == "a"
            and first < second
            and _of_one_scale(first, second, meanings)
        ):
            yield _opposites(first, second, not graded.isdisjoint((first, second)))
        if (first.pos, second.pos) == ("n", "v") and not targets.isdisjoint((first, second)):
            yield from _nominal(first, second, meanings[first])
    yield from map(_graded, sorted(graded))
    yield from _converses(meanings.keys())
    yield from _places(meanings, [*premise.names, *claim.names])


def _linked(pairs: str, firsts: Iterable[int]) -> frozenset[int]:
    return frozenset(other for first in firsts for other in wordnet.links(pairs).get(first, ()))


def _holds(name: object, *terms: Term) -> Holds:
    return Holds(str(name), _W, terms)


def _renaming(
    source: Concept, target: Concept, roles: Iterable[tuple[str, str]], *guards: Formula
) -> Formula:
    """Return rules that every event of the concept ``source`` is also an event of ``target``.

    For example, to sprint is to run. The rules apply only if the ``guards`` hold. Each pair in
    ``roles`` maps a role of ``source`` to a role of ``target``.
    """
    event, variables = [_holds(source, _E), *guards], (_W, _E, *[_Y] * bool(guards))
    rules = (
        rule(
            (*variables, _X),
            [*event, _holds(source.role(old), _E, _X)],
            _holds(target.role(new), _E, _X),
        )
        for old, new in roles
    )
    return all_of([rule(variables, event, _holds(target, _E)), *rules])


def _hypernym_axioms(
    source: Concept, target: Concept, source_meaning: Meaning, target_meaning: Meaning
) -> Iterator[Axiom]:
    first, second = (concept.lemma.replace("_", " ") for concept in (source, target))
    is_same = not source_meaning.own.isdisjoint(target_meaning.own)
    if is_same or not source_meaning.above.isdisjoint(target_meaning.any):
        text = f"{first} {'means' if is_same else 'is a kind of'} {second}"
        if source.pos == "v":
            yield Axiom(text, _renaming(source, target, ((r, r) for r in (SUBJECT, OBJECT, SOLE))))
        else:
            names = ((source, target), (source.as_property, target.as_property))
            yield Axiom(
                text, all_of(rule((_W, _X), [_holds(a, _X)], _holds(b, _X)) for a, b in names)
            )
    elif not source_meaning.effects.isdisjoint(target_meaning.own):
        roles = ((OBJECT, SUBJECT), (OBJECT, SOLE))
        yield Axiom(f"to {first} is to make {second}", _renaming(source, target, roles))


def _of_one_scale(first: Concept, second: Concept, meanings: Mapping[Concept, Meaning]) -> bool:
    """Whether two adjectives are opposites on one scale, and so exclude each other.

    Being antonyms in WordNet is not enough: one can be both "hungry" and "thirsty".
    """
    synsets, other_synsets = meanings[first].own, meanings[second].own
    if not any(wordnet.are_antonyms(*pair) for pair in product(synsets, other_synsets)):
        return (first.lemma, second.lemma) in inference.ONE_SCALE
    short, long = sorted((first.lemma, second.lemma), key=len)
    is_negation = any(long == prefix + short for prefix in _NEGATIVE_PREFIXES)
    is_listed = (first.lemma, second.lemma) in inference.ONE_SCALE
    return (
        is_negation
        or is_listed
        or bool(_linked("scales", synsets) & _linked("scales", other_synsets))
    )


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
    antecedent = _holds(f"{name} now", _X), is_as_much
    formula = rule((_W, _X, _Y), antecedent, _holds(name, _Y), _holds(f"{name} now", _Y))
    return Axiom(f"what is as {lemma} as something {lemma} is {lemma}", formula)


def _nominal(noun: Concept, verb: Concept, noun_meaning: Meaning) -> Iterator[Axiom]:
    """Yield the axiom that links a noun to a verb, if WordNet derives one from the other.

    An event noun such as "destruction" describes the same event as its verb. An agent noun gives
    the verb's subject: the founder of a firm has founded it. WordNet's links name no role, so only
    nouns in "-er" and "-or" count as agent nouns.
    """
    table = wordnet.table()
    if noun_meaning.verbs.isdisjoint(table.synsets[list(wordnet.senses(*verb))].tolist()):
        return
    text = f"{noun.lemma} is the noun of {verb.lemma}"
    if noun.lemma.endswith(("er", "or")) and noun.lemma != verb.lemma:
        roles = (_holds(verb.role(r), _E, term) for r, term in ((SUBJECT, _X), (OBJECT, _Y)))
        tense = _holds(PAST if verb.lemma in inference.ONCE | {"win"} else PRESENT, _E)
        done = Exists((_E,), all_of([_holds(verb, _E), *roles, tense]))
        yield Axiom(text, rule((_W, _X, _Y), [_holds(noun, _X), _holds("of", _X, _Y)], done))
    elif not wordnet.first_classes(noun.lemma, "n", 3).isdisjoint(word_classes.EVENTS):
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
            first, second = (Concept(lemma, "v") for lemma in lemmas)
            back = {new: old for old, new in roles.items()}
            both = _converse(first, second, roles), _converse(second, first, back)
            yield Axiom(f"{first.lemma} is the converse of {second.lemma}", all_of(both))


def _converse(source: Concept, target: Concept, roles: Mapping[str, str]) -> Formula:
    """Return rules that derive an event of the verb ``target`` from its converse ``source``.

    ``roles`` maps the roles of ``source`` to those of ``target``. The role that becomes the new
    subject must be present: "works for a firm" entails that the firm employs someone, but "works"
    alone does not entail "is employed".
    """
    needed = next(old for old, new in roles.items() if new == SUBJECT)
    pairs = [*roles.items(), *[(needed, SOLE)] * (OBJECT not in roles.values())]
    return _renaming(source, target, pairs, _holds(source.role(needed), _E, _Y))


def _places(
    meanings: Mapping[Concept, Meaning], names: Iterable[tuple[str, ...]]
) -> Iterator[Axiom]:
    by_lemma = {"_".join(words): words for words in names}
    for adjective, its_meaning in meanings.items():
        for place in {wordnet.table().places.get(n, "") for n in its_meaning.own} & by_lemma.keys():
            words, holds = by_lemma[place], _holds(adjective.as_property, _X)
            is_from, is_of = (_holds(name, _X, name_term(words)) for name in ("from", "of"))
            rules = rule((_W, _X), [holds], is_from, is_of), rule((_W, _X), [is_from], holds)
            yield Axiom(f"{adjective.lemma} means from {' '.join(words)}", all_of(rules))
