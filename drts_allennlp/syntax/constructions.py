"""Corrects the parse of constructions that are too rare in treebanks for a small network."""

from collections.abc import Sequence
from dataclasses import replace

from drts_allennlp.corpora.syntax import UNDERGOER, Arc, Syntax
from drts_allennlp.english import verbs
from drts_allennlp.text.senses import lemmas_by_pos

_RECIPIENT = "ARG2"
_PERIODS = ("time", "second", "minute", "hour", "day", "week", "month", "year", "decade", "while")
_BESIDE = ("appos", "flat", "nmod:unmarked", "orphan")  # predicted for "scarf" in "Tom a scarf"
_NOUNS = ("NOUN", "PROPN", "PRON")


def with_complements(syntax: Syntax, words: Sequence[str]) -> Syntax:
    """Return the syntax with each verb's complements corrected from its lemma and the word order.

    The first of two objects is the indirect object: "give the buyer a copy". An infinitive after
    the object of a verb such as "cause" is a complement of the verb: "caused the pump to fail".
    "It" is an expletive if "cost" or "take" has an object and an infinitive: "it cost $5 to enter".
    """
    heads, relations, arcs = list(syntax.heads), list(syntax.relations), list(syntax.arguments)
    children = syntax.children() if "obj" in relations else {}

    def dependents(head: int, relation: str) -> list[int]:
        return [child for child in children[head] if syntax.relations[child] == relation]

    def infinitives(head: int) -> list[int]:
        clauses = (n for kind in ("acl", "advcl", "xcomp") for n in dependents(head, kind))
        return [n for n in clauses if [words[m] for m in dependents(n, "mark")] == ["to"]]

    for verb in (n for n, tag in enumerate(syntax.tags) if tag == "VERB" and children):
        if not (objects := [n for n in dependents(verb, "obj") if n > verb]):
            continue
        lemmas = lemmas_by_pos(words[verb]).get("v", ())
        if len(objects) == 2 and not verbs.GIVING.isdisjoint(lemmas):
            relations[objects[0]] = "iobj"
            arcs = [
                a
                for a in arcs
                if a.predicate != verb
                or (a.argument not in objects and a.label not in (UNDERGOER, _RECIPIENT))
            ]
            arcs += [Arc(verb, objects[0], _RECIPIENT), Arc(verb, objects[1], UNDERGOER)]
        for clause in infinitives(objects[0])[:1] if not verbs.CAUSING.isdisjoint(lemmas) else ():
            heads[clause], relations[clause] = verb, "xcomp"
        subjects = [n for n in dependents(verb, "nsubj") if words[n] == "it"]
        clauses = infinitives(verb) + infinitives(objects[-1]) if subjects else []
        if (
            clauses
            and not verbs.COSTING.isdisjoint(lemmas)
            and _is_an_expense(lemmas, words[objects[-1]])
        ):
            relations[subjects[0]], heads[clauses[0]], relations[clauses[0]] = "expl", verb, "csubj"
            arcs = [arc for arc in arcs if arc.argument != subjects[0]]
    return replace(
        syntax, heads=tuple(heads), relations=tuple(relations), arguments=tuple(sorted(arcs))
    )


def _is_an_expense(lemmas: Sequence[str], noun: str) -> bool:
    """Whether the verb is "cost", or its object is a period of time, as in "it took an hour".

    "Take" needs a period of time, because "it" is not an expletive in "it took steps to help".
    """
    return "cost" in lemmas or any(lemma in _PERIODS for lemma in lemmas_by_pos(noun).get("n", ()))


def with_orphans(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Return the syntax with gapped clauses annotated as in Universal Dependencies (``orphan``).

    In "Ann bought a coat, and Tom a scarf", two noun phrases follow the conjunction with nothing
    between them. The network misparses "Tom" as a second object, and "scarf" as its apposition.
    """
    heads, relations, children = list(syntax.heads), list(syntax.relations), syntax.children()

    def cases(noun: int) -> list[str]:
        return [tokens[n] for n in children[noun] if syntax.relations[n] == "case"]

    for second, first in enumerate(syntax.heads):
        if first is None or first > second or syntax.relations[second] not in (*_BESIDE, "nmod"):
            continue
        verb = syntax.heads[first]
        if verb is not None and syntax.relations[verb] == "obj":
            verb = syntax.heads[verb]
        if verb is None or (syntax.relations[first], syntax.tags[verb]) != ("conj", "VERB"):
            continue
        if syntax.relations[second] == "nmod":  # "Ann left by car, and Tom by train."
            prepositions, obliques = (
                cases(second),
                (n for n in children[verb] if syntax.relations[n] == "obl"),
            )
            if (
                syntax.heads[first] == verb
                and prepositions
                and prepositions in map(cases, obliques)
            ):
                relations[second] = "orphan"
            continue
        start = min([second, *children[second]])
        is_phrase = syntax.relations[start] in ("det", "nummod", "advmod", "nmod:poss")
        is_common = syntax.tags[first] == "PROPN" and tokens[second].islower() and start == second
        is_apart = (is_phrase or is_common) and syntax.tags[start - 1] in _NOUNS
        kinds = {syntax.relations[child] for child in children[verb]}
        is_bare = all(syntax.relations[n] != "case" for n in (*children[first], *children[second]))
        if (
            is_apart
            and is_bare
            and syntax.tags[second] in ("NOUN", "NUM", "SYM")
            and {"nsubj", "obj"} <= kinds
        ):
            heads[first], relations[second] = verb, "orphan"
    return replace(syntax, heads=tuple(heads), relations=tuple(relations))
