"""What WordNet and some small tables know about the words of two texts, as axioms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from drts_allennlp.english import inference
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.reasoning.logic.discourse import Discourse, name_term
from drts_allennlp.reasoning.logic.formulas import ACTUAL, atom, bound, conjunction, measure
from drts_allennlp.reasoning.logic.noun_phrases import DOER, TOOK_PLACE, UNDERGOER
from drts_allennlp.reasoning.logic.wording import OBJECT, PERSON, SUBJECT, role
from drts_allennlp.reasoning.readings import Concept
from drts_allennlp.reasoning.solving import Deadline
from drts_allennlp.text import wordnet

_W, _E, _X, _Y = "w", "e", "x", "y"
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_CACHED_CONCEPTS = 50_000


class Axiom(NamedTuple):
    """What an axiom says in words, and its formula in SMT-LIB."""

    text: str
    formula: str


class Meaning(NamedTuple):
    """What WordNet has on a concept in some of its senses, as sets of synsets.

    Attributes:
        own: Those senses.
        any: All senses of a noun. Beside "violin", "instrument" has the one that is above it.
        above: What it is a kind of. An adjective is a kind of nothing.
        entailed: What a verb entails of its subject.
        effects: What a verb causes its object to do.
        verbs: The verbs of a noun's stem, in any sense.
    """

    own: frozenset[int]
    any: frozenset[int]
    above: frozenset[int]
    entailed: frozenset[int]
    effects: frozenset[int]
    verbs: frozenset[int]

    @property
    def given(self) -> frozenset[int]:
        """All the synsets that may hold of something because it does."""
        return self.own | self.above | self.entailed | self.effects | self.verbs


@lru_cache(_CACHED_CONCEPTS)
def meaning(concept: Concept, senses: frozenset[int] = frozenset({1})) -> Meaning:
    """Return the meaning of a concept in the senses of these numbers."""
    table, known = wordnet.table(), wordnet.senses(*concept)
    chosen = [known[sense - 1] for sense in senses if sense <= len(known)]
    own = frozenset(table.synsets[chosen].tolist())
    rows = [table.ancestors[synset, 1:].tolist() for synset in own if concept.pos in "nv"]
    if concept.pos == "n" and concept != PERSON and wordnet.is_person(concept.lemma):
        rows.append(list(meaning(PERSON).own))  # WordNet has a driver only as a causal agent.
    return Meaning(
        own,
        frozenset(table.synsets[known.start : known.stop].tolist()) if concept.pos == "n" else own,
        frozenset(synset for row in rows for synset in row) - {wordnet.NONE},
        _linked("entailments", own),
        _linked("effects", own),
        frozenset(map(table.synsets.item, _linked("verbs", known))),
    )


def axioms(premise: Discourse, claim: Discourse, end: Deadline) -> Iterator[Axiom]:
    """Yield what is known of the concepts of a premise and a claim."""
    concepts = sorted(premise.senses.keys() | claim.senses.keys())
    meanings = {
        c: meaning(c, frozenset({1, *premise.senses.get(c, ()), *claim.senses.get(c, ())}))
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
        if (one.pos, other.pos) == ("n", "v") and other in claim.senses:
            yield from _nominal(one, other, meanings[one])
    for adjective in sorted(graded):
        yield _graded(adjective)
    yield from _converses(meanings.keys())
    yield from _places(meanings, [*premise.names, *claim.names])


def _linked(pairs: str, firsts: Iterable[int]) -> frozenset[int]:
    return frozenset(other for first in firsts for other in wordnet.links(pairs).get(first, ()))


def _rule(variables: Sequence[str], given: Iterable[str], *following: str) -> str:
    return bound("forall", variables, f"(=> {conjunction(given)} {conjunction(following)})")


def _renaming(one: Concept, other: Concept, roles: Mapping[str, str]) -> str:
    """That an event of one verb is one of another, with these roles."""
    event = atom(str(one), _W, _E)
    rules = [_rule((_W, _E), [event], atom(str(other), _W, _E))]
    rules += (
        _rule((_W, _E, _X), [event, role(one, old, _W, _E, _X)], role(other, new, _W, _E, _X))
        for old, new in roles.items()
    )
    return conjunction(rules)


def _kinds(one: Concept, other: Concept, ours: Meaning, theirs: Meaning) -> Iterator[Axiom]:
    first, second = (concept.lemma.replace("_", " ") for concept in (one, other))
    is_same = not ours.own.isdisjoint(theirs.own)
    if is_same or not ours.above.isdisjoint(theirs.any):
        text = f"{first} {'means' if is_same else 'is a kind of'} {second}"
        if one.pos == "v":
            yield Axiom(text, _renaming(one, other, {SUBJECT: SUBJECT, OBJECT: OBJECT}))
        else:
            names = ("", " modifier") if one.pos == "n" else ("",)
            rules = (
                _rule((_W, _X), [atom(f"{one}{n}", _W, _X)], atom(f"{other}{n}", _W, _X))
                for n in names
            )
            yield Axiom(text, conjunction(rules))
    elif not ours.effects.isdisjoint(theirs.own):
        yield Axiom(f"to {first} is to make {second}", _renaming(one, other, {OBJECT: SUBJECT}))
    elif not ours.entailed.isdisjoint(theirs.own):
        tenses = (f"(= {atom(tense, _E)} {atom(tense, _Y)})" for tense in (PAST, PRESENT))
        event = conjunction([atom(str(other), _W, _Y), role(other, SUBJECT, _W, _Y, _X), *tenses])
        rule = _rule((_W, _E, _X), [role(one, SUBJECT, _W, _E, _X)], bound("exists", [_Y], event))
        yield Axiom(f"to {first} is to {second} too", rule)


def _of_one_scale(one: Concept, other: Concept, meanings: Mapping[Concept, Meaning]) -> bool:
    """Whether two adjectives exclude each other, as "hungry" and "thirsty" do not."""
    ours, theirs = meanings[one].own, meanings[other].own
    if not any(wordnet.are_antonyms(*pair) for pair in product(ours, theirs)):
        return (one.lemma, other.lemma) in inference.ONE_SCALE
    short, long = sorted((one.lemma, other.lemma), key=len)
    is_negation = any(long == prefix + short for prefix in _NEGATIVE_PREFIXES)
    is_listed = (one.lemma, other.lemma) in inference.ONE_SCALE
    return is_negation or is_listed or bool(_linked("scales", ours) & _linked("scales", theirs))


def _opposites(one: Concept, other: Concept, is_graded: bool) -> Axiom:
    both = conjunction(atom(f"{adjective} now", _W, _X) for adjective in (one, other))
    formulas = [f"(not {both})"]
    if is_graded:
        formulas.append(f"(= {measure(str(one), _W, _X)} (- {measure(str(other), _W, _X)}))")
    return Axiom(
        f"{one.lemma} is the opposite of {other.lemma}",
        bound("forall", (_W, _X), conjunction(formulas)),
    )


def _graded(adjective: Concept) -> Axiom:
    name, lemma = str(adjective), adjective.lemma
    given = [atom(f"{name} now", _W, _X), f"(>= {measure(name, _W, _Y)} {measure(name, _W, _X)})"]
    rule = _rule((_W, _X, _Y), given, atom(name, _W, _Y), atom(f"{name} now", _W, _Y))
    return Axiom(f"what is as {lemma} as something {lemma} is {lemma}", rule)


def _nominal(noun: Concept, verb: Concept, ours: Meaning) -> Iterator[Axiom]:
    """A noun's event is its verb's, and the founder of a firm has founded it."""
    table = wordnet.table()
    if ours.verbs.isdisjoint(table.synsets[list(wordnet.senses(*verb))].tolist()):
        return
    if wordnet.is_person(noun.lemma) or (
        noun.lemma.endswith(("er", "or")) and noun.lemma != verb.lemma
    ):
        event = [
            atom(str(verb), _W, _E),
            role(verb, SUBJECT, _W, _E, _X),
            role(verb, OBJECT, _W, _E, _Y),
        ]
        event.append(atom(PAST if verb.lemma in inference.ONCE | {"win"} else PRESENT, _E))
        given = [atom(str(noun), _W, _X), atom("of", _W, _X, _Y)]
        formula = _rule((_W, _X, _Y), given, bound("exists", [_E], conjunction(event)))
    else:
        event = [atom(str(noun), ACTUAL, _E), atom(TOOK_PLACE, _E)]
        rules = [_rule([_E], event, atom(str(verb), ACTUAL, _E), atom(PAST, _E))]
        roles = {DOER: SUBJECT, "by": SUBJECT, UNDERGOER: OBJECT}
        rules += (
            _rule((_E, _X), [*event, atom(old, ACTUAL, _E, _X)], role(verb, new, ACTUAL, _E, _X))
            for old, new in roles.items()
        )
        formula = conjunction(rules)
    yield Axiom(f"{noun.lemma} is the noun of {verb.lemma}", formula)


def _converses(concepts: Iterable[Concept]) -> Iterator[Axiom]:
    verbs = {concept.lemma for concept in concepts if concept.pos == "v"}
    for lemmas, roles in inference.CONVERSES.items():
        if verbs.issuperset(lemmas):
            one, other = (Concept(lemma, "v") for lemma in lemmas)
            text = f"{one.lemma} is the converse of {other.lemma}"
            if one == other:
                yield Axiom(text, _mutual(one))
                continue
            back = {new: old for old, new in roles.items()}
            has_all = [_converse(one, other, roles), _converse(other, one, back)]
            yield Axiom(text, conjunction(has_all))


def _converse(one: Concept, other: Concept, roles: Mapping[str, str]) -> str:
    """The converse needs the role that becomes its subject: not all who work are employed."""
    needed = next(old for old, new in roles.items() if new == SUBJECT)
    event = [atom(str(one), _W, _E), role(one, needed, _W, _E, _Y)]
    rules = [_rule((_W, _E, _Y), event, atom(str(other), _W, _E))]
    rules += (
        _rule((_W, _E, _Y, _X), [*event, role(one, old, _W, _E, _X)], role(other, new, _W, _E, _X))
        for old, new in roles.items()
    )
    return conjunction(rules)


def _mutual(verb: Concept) -> str:
    given = [role(verb, SUBJECT, _W, _E, _X), role(verb, OBJECT, _W, _E, _Y)]
    return _rule(
        (_W, _E, _X, _Y), given, role(verb, SUBJECT, _W, _E, _Y), role(verb, OBJECT, _W, _E, _X)
    )


def _places(
    meanings: Mapping[Concept, Meaning], names: Iterable[tuple[str, ...]]
) -> Iterator[Axiom]:
    known = {"_".join(words): words for words in names}
    for adjective, ours in meanings.items():
        for place in {wordnet.table().places.get(n, "") for n in ours.own} & known.keys():
            words, holds = known[place], atom(str(adjective), _W, _X)
            is_from, is_of = (atom(name, _W, _X, name_term(words)) for name in ("from", "of"))
            formula = conjunction(
                [_rule((_W, _X), [holds], is_from, is_of), _rule((_W, _X), [is_from], holds)]
            )
            yield Axiom(f"{adjective.lemma} means from {' '.join(words)}", formula)
