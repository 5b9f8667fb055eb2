"""Makes the choices of a syntax network, which are made word by word, fit one another."""

from collections.abc import Sequence
from dataclasses import replace

from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.english.negation import is_repeated
from drts_allennlp.english.verbs import FINITE
from drts_allennlp.syntax.constructions import with_complements, with_orphans
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.predicates import BASE, ED, S, form


def mended(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """Return the syntax of a sentence's tokens, with its names whole and its lists in order."""
    syntax = _with_shared_verbs(_with_whole_names(syntax, tokens), tokens)
    words = [token.lower() for token in tokens]
    syntax = with_complements(syntax, words)
    if "conj" not in syntax.relations:
        return syntax
    syntax = with_orphans(syntax, tokens)
    return _with_shared_objects(_with_like_tenses(_coordinated(syntax), tokens))


def _with_whole_names(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """A capital after a name goes on with it, unless its verb has one too, as in a headline.

    So a surname that is spelt like a modal is no auxiliary, and no second subject.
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
    """The "does" of "does not and will not pay" is an auxiliary of that verb, and no clause."""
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
    """A conjunct depends on a name's first word, and a bare word in a list of verbs is a verb."""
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


def _with_like_tenses(syntax: Syntax, tokens: Sequence[str]) -> Syntax:
    """A verb with a tense is no conjunct of an infinitive, but of a verb of its form above that."""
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
    """An object that follows two verbs of a list, and is of both, is of the bare ones before."""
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
            taken = {label for predicate, _, label in arcs if predicate == verb}
            arcs.update(Arc(verb, noun, label) for _, noun, label in shared if label not in taken)
    return replace(syntax, arguments=tuple(sorted(arcs)))
