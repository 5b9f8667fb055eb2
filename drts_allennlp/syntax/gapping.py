"""Restores the verb that a conjunct leaves out: "Ann bought a coat, and Tom a scarf"."""

from dataclasses import replace

from drts_allennlp.corpora.syntax import Arc, Syntax


def with_gaps_filled(syntax: Syntax) -> tuple[Syntax, dict[int, int]]:
    """Return the syntax with the conjunction of each gapped clause standing for the omitted verb.

    In "Ann bought a coat, and Tom a scarf", Universal Dependencies makes "Tom" a conjunct of
    "bought", and "scarf" an ``orphan`` of "Tom". Here "and" becomes a verb, and the two remnants
    become its arguments.

    Returns:
        The new syntax, and a map from each such conjunction to the verb that it repeats.
    """
    tags, heads, relations = list(syntax.tags), list(syntax.heads), list(syntax.relations)
    arcs, moods, ratings = list(syntax.arguments), list(syntax.moods), list(syntax.factuality)
    children, repeated = syntax.children(), dict[int, int]()

    def dependents(head: int, *kinds: str) -> list[int]:
        return [n for n in children[head] if syntax.relations[n].partition(":")[0] in kinds]

    for first, verb in enumerate(syntax.heads):
        if verb is None or syntax.relations[first] != "conj" or syntax.tags[verb] != "VERB":
            continue
        orphans = dependents(first, "orphan")
        conjunctions = dependents(first, "cc") or dependents(first, "punct")
        counterparts = dependents(verb, "nsubj", "iobj", "obj")
        if orphans and dependents(orphans[0], "case"):
            counterparts = counterparts[:1] + dependents(verb, "obl")[-1:]
        counterparts = (
            counterparts[-2:]
            if len(counterparts) > 1
            else counterparts + dependents(verb, "obl")[:1]
        )
        if not (orphans and conjunctions and conjunctions[0] < first and len(counterparts) == 2):
            continue
        gap, remnants = conjunctions[0], dict(zip(counterparts, (first, orphans[0]), strict=True))
        repeated[gap] = verb
        tags[gap], heads[gap], relations[gap] = "VERB", verb, "conj"
        moods[gap], ratings[gap] = moods[verb], ratings[verb]
        for counterpart, remnant in remnants.items():
            heads[remnant], relations[remnant] = gap, syntax.relations[counterpart]
        arcs = [arc for arc in arcs if arc.argument not in remnants.values()]
        verb_arcs = [arc for arc in arcs if arc.predicate == verb]
        arcs += (Arc(gap, remnants.get(noun, noun), label) for _, noun, label in verb_arcs)
    syntax = replace(syntax, tags=tuple(tags), heads=tuple(heads), relations=tuple(relations))
    syntax = replace(syntax, arguments=tuple(sorted(arcs)))
    return replace(syntax, factuality=tuple(ratings), moods=tuple(moods)), repeated
