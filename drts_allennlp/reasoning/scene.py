"""Two texts that are compared speak of one scene: which of their phrases are of one thing."""

from collections.abc import Iterator
from itertools import combinations

from drts_allennlp.coreference.first_names import usual_gender
from drts_allennlp.coreference.referring import Agreement
from drts_allennlp.english import inference
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.meaning.dialects import PAST
from drts_allennlp.reasoning.knowledge import Axiom
from drts_allennlp.reasoning.logic import times
from drts_allennlp.reasoning.logic.discourse import Discourse, Mention, name_term
from drts_allennlp.reasoning.logic.formulas import ACTUAL, atom, bound, conjunction
from drts_allennlp.reasoning.logic.wording import OBJECT, role

Name = tuple[str, ...]
_GENDERS = {"he": Agreement.MALE, "she": Agreement.FEMALE}


def presumptions(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    """Yield what a reader presumes of two texts, unless the premise says otherwise."""
    for presume in (_short_names, _other_names, _same_things, _same_people, _single_events):
        yield from presume(premise, claim)


def _short_names(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    for short in premise.names | claim.names:
        longer = [
            name
            for name, is_person in premise.names.items()
            if _is_short_for(short, name, is_person)
        ]
        longest = max(longer, key=len, default=())
        if longer and all(name == longest or _is_short_for(name, longest, True) for name in longer):
            text = f"{' '.join(short)} is short for {' '.join(longest)}"
            yield Axiom(text, f"(= {name_term(short)} {name_term(longest)})")


def _other_names(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    names = premise.names | claim.names if premise.has_exception or claim.has_exception else {}
    for one, other in combinations(names, 2):
        if set(one).isdisjoint(other):
            text = f"{' '.join(one)} is not {' '.join(other)}"
            yield Axiom(text, f"(not (= {name_term(one)} {name_term(other)}))")


def _same_things(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    """A phrase with one match is of the same thing, if both are definite or one is denied of."""
    firsts: dict[frozenset[str], Mention] = {}
    for mention in (m for m in premise.mentions if m.is_definite and m.words):
        if (first := firsts.setdefault(mention.words, mention)).term != mention.term:
            yield Axiom(
                f"the premise speaks of one {mention.head}", f"(= {mention.term} {first.term})"
            )
    for mention in dict.fromkeys(claim.mentions):
        alike = {
            (m.is_definite and m.words) or m.term: m
            for m in premise.mentions
            if _may_be(mention, m)
        }
        rivals = {m.term for m in claim.mentions if any(_may_be(m, own) for own in alike.values())}
        for other in alike.values() if len(alike) == len(rivals) == 1 else ():
            if (mention.is_definite and other.is_definite) or mention.is_topic or other.is_topic:
                what = f"the same {mention.head}" if mention.words else f'one "{mention.head}"'
                yield Axiom(f"both texts speak of {what}", f"(= {mention.term} {other.term})")


def _same_people(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    """A "he" or a "she" is the premise's only person."""
    people = [name for name, is_person in premise.names.items() if is_person]
    if len(people) == 1 and not any(mention.head in _GENDERS for mention in premise.mentions):
        for mention in dict.fromkeys(m for m in claim.mentions if m.head in _GENDERS):
            if usual_gender(people[0]) in (_GENDERS[mention.head], None):
                text = f'"{mention.head}" is {" ".join(people[0])}'
                yield Axiom(text, f"(= {mention.term} {name_term(people[0])})")


def _single_events(premise: Discourse, claim: Discourse) -> Iterator[Axiom]:
    """A thing undergoes a verb such as "found" only once, so that it has one date.

    So does what the premise orders by "before" or "after".
    """
    for verb in sorted(premise.senses.keys() & claim.senses.keys()):
        if verb.pos == "v" and (verb.lemma in inference.ONCE or verb in premise.ordered):
            given = []
            for event, moment in (("d", "s"), ("e", "t")):
                alone, as_object = (
                    atom(f"{verb} alone", event, "x"),
                    role(verb, OBJECT, ACTUAL, event, "x"),
                )
                given.append(f"(or {alone} {as_object})" if verb.lemma in inference.ONCE else alone)
                given += [atom(PAST, event), times.at(event, moment)]
            rule = f"(=> {conjunction(given)} {times.same('s', 't')})"
            yield Axiom(f"a thing has one date for {verb.lemma}", bound("forall", "xdest", rule))


def _may_be(one: Mention, other: Mention) -> bool:
    return one.head == other.head and (one.words <= other.words or other.words <= one.words)


def _is_short_for(short: Name, name: Name, is_person: bool) -> bool:
    """A short name keeps the last word, or is a person's first name, or lacks only an "Inc"."""
    bare = tuple(word for word in name if word not in inference.LEGAL_FORMS)
    if short == name or "of" in name or not set(short) <= set(name):
        return False
    if short == bare or (is_person and short == tuple(w for w in name if w not in TITLES)[:1]):
        return True
    kept = tuple(word for word in bare if word in short)
    return (
        kept == short
        and short[-1] == bare[-1]
        and inference.PARTS_OF_A_NAME.isdisjoint(set(name) - set(short))
    )
