"""Default assumptions that a premise and a claim describe the same people, things and events."""

from collections.abc import Iterator
from itertools import combinations

from drts_allennlp.analysis.drs import OBJECT, SOLE, Mention
from drts_allennlp.coreference.first_names import usual_gender
from drts_allennlp.coreference.referring import Agreement
from drts_allennlp.english import inference
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.logic import dates
from drts_allennlp.logic.formulas import Compare, Equal, Holds, Measure, Not, Or, all_of, rule
from drts_allennlp.logic.translation import name_term
from drts_allennlp.meaning import Variable
from drts_allennlp.reasoning.knowledge import Axiom
from drts_allennlp.reasoning.sides import Side

Name = tuple[str, ...]
_GENDERS = {"he": Agreement.MALE, "she": Agreement.FEMALE}


def presumptions(premise: Side, claim: Side) -> Iterator[Axiom]:
    """Yield the default assumptions that a reader makes when comparing a premise and a claim.

    Most say which names and phrases corefer, such as "Obama" and "Barack Obama". The prover drops
    an assumption if the premise contradicts it.
    """
    for presume in (_short_names, _other_names, _same_things, _same_people, _single_events):
        yield from presume(premise, claim)


def _short_names(premise: Side, claim: Side) -> Iterator[Axiom]:
    for short in premise.names | claim.names:
        longer = [
            name
            for name, is_person in premise.names.items()
            if _is_short_for(short, name, is_person)
        ]
        longest = max(longer, key=len, default=())
        if longer and all(name == longest or _is_short_for(name, longest, True) for name in longer):
            text = f"{' '.join(short)} is short for {' '.join(longest)}"
            yield Axiom(text, Equal(name_term(short), name_term(longest)))


def _other_names(premise: Side, claim: Side) -> Iterator[Axiom]:
    names = premise.names | claim.names if premise.has_exception or claim.has_exception else {}
    for first, second in combinations(names, 2):
        if set(first).isdisjoint(second):
            text = f"{' '.join(first)} is not {' '.join(second)}"
            yield Axiom(text, Not(Equal(name_term(first), name_term(second))))


def _same_things(premise: Side, claim: Side) -> Iterator[Axiom]:
    """Yield equations between noun phrases that are presumed to corefer.

    A phrase of the claim corefers with its only match in the premise if both are definite ("the
    dog", "the brown dog"), or if either is in a denial such as "A man is not running". Definite
    phrases of the premise with the same lemmas corefer too.
    """
    firsts: dict[frozenset[str], Variable] = {}
    for mention, variable in premise.mentions:
        is_described = mention.is_definite and mention.lemmas
        if is_described and (first := firsts.setdefault(mention.lemmas, variable)) != variable:
            yield Axiom(f"the premise speaks of one {mention.head}", Equal(variable, first))
    for mention, variable in dict.fromkeys(claim.mentions):
        alike = {
            (m.is_definite and m.lemmas) or v: (m, v)
            for m, v in premise.mentions
            if _may_be(mention, m)
        }
        rivals = {
            v for m, v in claim.mentions if any(_may_be(m, match) for match, _ in alike.values())
        }
        for other, other_variable in alike.values() if len(alike) == len(rivals) == 1 else ():
            if (mention.is_definite and other.is_definite) or mention.is_topic or other.is_topic:
                what = f"the same {mention.head}" if mention.lemmas else f'one "{mention.head}"'
                yield Axiom(f"both texts speak of {what}", Equal(variable, other_variable))


def _same_people(premise: Side, claim: Side) -> Iterator[Axiom]:
    """Yield axioms that equate the claim's "he" or "she" with the person named in the premise.

    The premise must name exactly one person, whose gender does not conflict with the pronoun, and
    must itself have no "he" or "she".
    """
    people = [name for name, is_person in premise.names.items() if is_person]
    if len(people) == 1 and not any(mention.head in _GENDERS for mention, _ in premise.mentions):
        for form, variable in {(m.head, v): 0 for m, v in claim.mentions if m.head in _GENDERS}:
            if usual_gender(people[0]) in (_GENDERS[form], None):
                same = Equal(variable, person := name_term(people[0]))
                formula = all_of([same, Holds(f"'{form}", None, (person,))])
                yield Axiom(f'"{form}" is {" ".join(people[0])}', formula)


def _single_events(premise: Side, claim: Side) -> Iterator[Axiom]:
    """Yield axioms that an entity has only one date of birth, death, founding and the like.

    With them, "Ann was born in 1990" contradicts "Ann was born in 1991".
    """
    thing, *events = (Variable("Z", number) for number in range(1, 4))
    for verb in sorted(premise.senses.keys() & claim.senses.keys()):
        if verb.pos == "v" and verb.lemma in inference.ONCE:
            roles = (
                Or(tuple(Holds(verb.role(r), None, (e, thing)) for r in (SOLE, OBJECT)))
                for e in events
            )
            same = (Compare("=", *(Measure(part, (e,)) for e in events)) for part in dates.PARTS)
            yield Axiom(
                f"a thing has one date for {verb.lemma}", rule((thing, *events), roles, *same)
            )


def _may_be(one: Mention, other: Mention) -> bool:
    return one.head == other.head and (one.lemmas <= other.lemmas or other.lemmas <= one.lemmas)


def _is_short_for(short: Name, name: Name, is_person: bool) -> bool:
    """Whether ``short`` is a short form of ``name``.

    A short form keeps the name's last word, is a person's first name, or omits only a legal form
    such as "Inc".
    """
    bare = tuple(word for word in name if word not in inference.LEGAL_FORMS)
    if short == name or "of" in name or not set(short) <= set(name):
        return False
    if short == bare or (is_person and short == tuple(w for w in name if w not in TITLES)[:1]):
        return True
    shared = tuple(word for word in bare if word in short)
    return (
        shared == short
        and short[-1] == bare[-1]
        and inference.PARTS_OF_A_NAME.isdisjoint(set(name) - set(short))
    )
