"""Repairs inconsistencies in the output of the syntax network, which decides word by word."""

from collections.abc import Sequence
from dataclasses import replace

from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.english.negation import is_repeated
from drts_allennlp.english.verbs import FINITE
from drts_allennlp.syntax.constructions import with_complements, with_orphans
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.predicates import BASE, ED, S, form


def mended(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Return a sentence's syntax with its names, complements and coordinations repaired."""
    syntax = _with_shared_verbs(_with_whole_names(syntax, tokens), tokens)
    words = [token.lower() for token in tokens]
    syntax = with_complements(syntax, words)
    if "conj" not in syntax.relations:
        return syntax
    syntax = with_orphans(syntax, tokens)
    return _with_shared_objects(_with_like_tenses(_coordinated(syntax), tokens))


def _with_whole_names(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Make a capitalised word after a proper noun part of the name.

    This keeps a surname that is spelt like a modal ("Mrs May") from being parsed as an auxiliary or
    a second subject. The rule is skipped if the verb is capitalised too, as in a headline.
    """
    tags, heads, relations = list(syntax.tags), list(syntax.heads), list(syntax.relations)
    for token, head in enumerate(syntax.heads):
        if not (token and tags[token - 1] == "PROPN" and tokens[token].istitle()):
            continue
        name = heads[token - 1] if relations[token - 1] == "flat" else token - 1
        if name is None or head is None or head < token or not tokens[head].islower():
            continue
        is_subject = name < token and heads[name] == head and relations[name].startswith("nsubj")
        if heads[name] == token and relations[token] == "aux":  # after a title
            tags[token], relations[token] = "PROPN", "nsubj"
        elif is_subject and relations[token] in ("aux", relations[name]):
            tags[token], heads[token], relations[token] = "PROPN", name, "flat"
    return replace(syntax, tags=tuple(tags), heads=tuple(heads), relations=tuple(relations))


def _with_shared_verbs(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Attach two coordinated, negated auxiliaries to the verb that they share.

    In "does not and will not pay", "does" is an auxiliary of "pay" and does not head a clause.
    """
    words = [token.lower() for token in tokens]
    for first in (n - 1 for n in range(1, len(words)) if is_repeated(words, n)):
        second = next(n for n in range(first + 2, len(words)) if words[n] in FINITE)
        heads, relations, verb = list(syntax.heads), list(syntax.relations), syntax.heads[second]
        if syntax.tags[first] != "AUX" or verb is None or verb < second or heads[first] == verb:
            continue
        if heads[verb] == first:
            heads[verb], relations[verb] = heads[first], relations[first]
        elif heads[verb] is not None:
            continue
        heads = [verb if head == first else head for head in heads]
        heads[first], relations[first] = verb, relations[second]
        syntax = replace(syntax, heads=tuple(heads), relations=tuple(relations))
    return syntax


def _coordinated(syntax: Syntax) -> Syntax:
    """Repair the heads and the tags of conjuncts.

    A conjunct that is attached inside a name moves to the name's first word. A noun without
    dependents between coordinated verbs is retagged as a verb.
    """
    heads, tags = list(syntax.heads), list(syntax.tags)
    conjuncts = [token for token, relation in enumerate(syntax.relations) if relation == "conj"]
    for token in conjuncts:
        while (head := heads[token]) is not None and syntax.relations[head] == "flat":
            heads[token] = heads[head]
    with_dependents = {head for head, tag in zip(heads, tags, strict=True) if tag != "PUNCT"}
    with_later_verb = set()
    for token in reversed(conjuncts):
        if (head := heads[token]) is not None and tags[head] == "VERB":
            if tags[token] == "VERB":
                with_later_verb.add(head)
            elif tags[token] == "NOUN" and head in with_later_verb and token not in with_dependents:
                tags[token] = "VERB"
    return replace(syntax, heads=tuple(heads), tags=tuple(tags))


def _with_like_tenses(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Reattach a tensed verb that was parsed as the conjunct of an infinitive.

    Its new head is the nearest ancestor with the same verb form: in "tried to leave and failed",
    "failed" is coordinated with "tried".
    """
    tree, heads = Dependencies(tokens, syntax), list(syntax.heads)
    for token, first in enumerate(syntax.heads):
        if tree.relations[token] != "conj" or first is None or form(tree, token) not in (S, ED):
            continue
        is_infinitive = form(tree, first) == BASE and "to" in tree.marks(first, "mark")
        if is_infinitive and not tree.dependents(token, "aux", "cop", "mark"):
            above = tree.up_to_relative(first)[1:]
            alike = (n for n in above if n < token and form(tree, n) == form(tree, token))
            heads[token] = next(alike, first)
    return replace(syntax, heads=tuple(heads))


def _with_shared_objects(syntax: Syntax) -> Syntax:
    """Share an object across coordinated verbs.

    In "sell, lease or copy the car", if "the car" is an argument of the last two verbs, it also
    becomes an argument of "sell". Only verbs directly before punctuation or a conjunction share it.
    """
    arcs, children = set(syntax.arguments), syntax.children()
    for first, tag in enumerate(syntax.tags):
        conjuncts = [child for child in children[first] if syntax.relations[child] == "conj"]
        if tag != "VERB" or len(conjuncts) < 2:
            continue
        *earlier, last_but_one, last = first, *conjuncts
        shared = [
            arc
            for arc in syntax.arguments
            if arc.predicate == last < arc.argument and arc._replace(predicate=last_but_one) in arcs
        ]
        for verb in reversed(earlier if shared else ()):
            if syntax.tags[verb] != "VERB" or syntax.tags[verb + 1] not in ("PUNCT", "CCONJ"):
                break
            used_labels = {label for predicate, _, label in arcs if predicate == verb}
            arcs.update(
                Arc(verb, noun, label) for _, noun, label in shared if label not in used_labels
            )
    return replace(syntax, arguments=tuple(sorted(arcs)))
