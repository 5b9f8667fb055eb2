"""Makes the choices of a syntax network, which are made word by word, fit one another."""

from dataclasses import replace

from drts_allennlp.corpora.syntax import Syntax


def mended(syntax: Syntax) -> Syntax:
    """Return a sentence's syntax with the shape that Universal Dependencies gives a coordination.

    A conjunct depends on the first word of a name, and a bare word in a list of verbs is a verb.
    """
    if "conj" not in syntax.relations:
        return syntax
    heads, tags = list(syntax.heads), list(syntax.tags)
    conjuncts = [token for token, relation in enumerate(syntax.relations) if relation == "conj"]
    for token in conjuncts:
        while (head := heads[token]) is not None and syntax.relations[head] == "flat":
            heads[token] = heads[head]
    worded = {head for head, tag in zip(heads, tags, strict=True) if tag != "PUNCT"}
    with_later_verb = set()
    for token in reversed(conjuncts):
        if (head := heads[token]) is not None and tags[head] == "VERB":
            if tags[token] == "VERB":
                with_later_verb.add(head)
            elif tags[token] == "NOUN" and head in with_later_verb and token not in worded:
                tags[token] = "VERB"
    return replace(syntax, heads=tuple(heads), tags=tuple(tags))
