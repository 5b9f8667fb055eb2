"""Adds the conditions for each word of a sentence, and a relation for each dependency.

A syntactic dependency that the DRS lacks, or a word that no condition accounts for, becomes an
opaque predicate on its head: a predicate that matches only the same words.
"""

from collections.abc import Callable, Iterator, Sequence

from drts_allennlp.analysis import drs
from drts_allennlp.analysis.drs import OBJECT, SUBJECT, Concept, Condition, Equation, Predicate
from drts_allennlp.analysis.normalising.anchors import Anchors
from drts_allennlp.analysis.normalising.draft import implied
from drts_allennlp.analysis.normalising.predicates import add_clause, restore_verb, verb_phrase
from drts_allennlp.analysis.normalising.things import predicate
from drts_allennlp.english import inference
from drts_allennlp.meaning.dialects import PRESENT
from drts_allennlp.syntax import modifiers, quantifiers
from drts_allennlp.syntax.clauses import sources
from drts_allennlp.syntax.links import Link, LinkKind

_MODIFYING = (LinkKind.ADJECTIVE, LinkKind.ADVERB, LinkKind.NUMBER, LinkKind.COMPOUND)
_OF_CLAUSES = (LinkKind.COMPLEMENT, LinkKind.CLAUSE)
_PARTICULAR = (quantifiers.THE, quantifiers.BARE, quantifiers.SOME)
_HAVE = Concept("have", "v")


def add_conditions(at: Anchors, earlier: Callable[[], Sequence[Condition]]) -> None:
    """Add the conditions for all words and dependencies of a sentence to the boxes of ``at``.

    ``earlier`` returns the conditions of the previous sentence's verb phrase, which are needed to
    resolve an ellipsis such as "So did Bill".
    """
    tree, links = at.tree, [link for link in at.outline.links if at.is_known(link.head)]
    modifying = {link.dependent: link for link in links if link.kind in _MODIFYING}
    for token in (token for token in tree.order if token not in at.draft.covered):
        _add_word(at, token, modifying.get(token))
    for head in at.clauses:
        add_clause(at, head)
    for link in links:
        if link.kind not in (*_MODIFYING, *_OF_CLAUSES) and not _is_accounted_for(at, link):
            _add_link(at, link)
    verb = None
    for head in at.clauses:
        if not modifiers.is_elliptic(tree, head):
            verb = head
        elif antecedent := earlier() if verb is None else verb_phrase(at, verb):
            restore_verb(at, head, antecedent)
    for token in sorted(modifiers.meaningful_tokens(tree) - at.draft.covered):
        _add_leftover(at, token)


def _add_word(at: Anchors, token: int, link: Link | None) -> None:
    tree, draft, head = at.tree, at.draft, at.tree.heads[token]
    if link:
        if not (link.head in at.clauses and token in modifiers.degree_words(tree, link.head)):
            for host in at.hosts(link.head, token):
                at.things.add_modifier(link, host)
        return
    if at.is_thing(token):
        at.things.add(token)
    if token in at.clauses:
        draft.covered.update(range(*at.clauses[token].word.extent[1:]), [token])
    is_predicate = tree.relations[token] == "conj" and head in at.clauses and not at.is_verb(head)
    is_word = token in at.lexicon.words and token in at.outline.words
    if is_word and token not in draft.covered and not is_predicate:
        draft.add(token, at.lexicon.predicate(token, at.lexicon.referent(token)))
        draft.covered.add(token)


def _is_accounted_for(at: Anchors, link: Link) -> bool:
    """Whether a dependency is already accounted for, and so needs no relation of its own.

    A role, a comparison, a source, a modifier or a quantifier may account for it.
    """
    tree, outline, (kind, head, word, _) = at.tree, at.outline, link
    has_conditions = outline.units[word] == word and word in at.lexicon.words and at.draft.has(word)
    if not has_conditions or at.things.partitives.get(word) == head:
        return True
    if head not in at.clauses or kind is LinkKind.APPOSITION:
        return False
    compared = modifiers.comparison(outline, head)
    if tree.leaders[word] in (compared and compared.standard, sources.named_source(tree, head)):
        return True
    roles = {edge.word.token for edge in at.arguments(head)}
    has_role = not roles.isdisjoint(outline.units[token] for token in outline.same_thing(word))
    is_argument = tree.tags[head] in ("VERB", "AUX") or kind is LinkKind.SUBJECT
    return (is_argument and has_role) or modifiers.is_exception(tree, word)


def _add_link(at: Anchors, link: Link) -> None:
    kind, head, word, marker = link
    name = "of" if kind is LinkKind.POSSESSOR else inference.SAME_PREPOSITIONS.get(marker, marker)
    counting = {at.tree.words[token] for token in at.things.quantifier(word).used}
    name = " ".join(part for part in name.split("_") if part not in counting) or "on"
    if name == "without" and at.draft.box_of(word) is not at.draft.box_of(head):
        name = "with"  # The DRS already has the negation of "without".
    for host in at.hosts(head, word):
        opaque = Predicate(f"'{name} {at.lexicon.concept(word).lemma}", (host,))
        if _are_related(at, head, word):
            at.relate(head, word, *_relation(at, link, name, host), implied(opaque))
        else:
            at.relate(head, word, opaque)


def _are_related(at: Anchors, head: int, dependent: int) -> bool:
    """Whether the DRS relates the referents of the tokens ``head`` and ``dependent``.

    Either word may be represented by another word for the same entity, such as an apposition.
    """
    words, outline, neighbours = at.lexicon.words, at.outline, at.lexicon.graph.neighbours
    heads = [*outline.same_thing(head), at.things.partitives.get(head, head), at.event_token(head)]
    if head in at.clauses and at.tree.tags[head] != "VERB":
        heads += (word.token for word in at.clauses[head].having(SUBJECT) if word.token in words)
    head_words, dependent_words = (
        set(filter(None, (words.get(token) or words.get(outline.units[token]) for token in tokens)))
        for tokens in (heads, outline.same_thing(dependent))
    )
    return any(
        neighbours(w) & (b - {w})
        for a, b in ((head_words, dependent_words), (dependent_words, head_words))
        for w in a
    )


def _relation(at: Anchors, link: Link, name: str, host: int) -> Iterator[Condition]:
    tree, lexicon, (kind, head, word, _) = at.tree, at.lexicon, link
    pair = host, at.things.referent(word)
    if kind is LinkKind.APPOSITION:
        is_particular = at.things.quantifier(word).kind in _PARTICULAR
        is_same = is_particular and modifiers.is_restatement(at.outline, head, word)
        yield Equation(pair) if is_same else Predicate("'beside", pair)
    elif name in inference.EXCEPTING:
        yield drs.Scope(drs.Operator.NOT, (Equation(pair),))
    elif (date := modifiers.date(tree, lexicon.amounts, word)) and name in inference.DATING:
        at.draft.remove(word)
        yield drs.Date(name, (host,), date)
    else:
        yield Predicate(name, pair)
    if name == "without" or kind is LinkKind.SUBJECT:
        yield Predicate(lexicon.key(name, tree.subtree(word)), (host,))
    if name == "of" and kind is LinkKind.PHRASE:  # "A bottle of beer" is a beer bottle.
        compound = [lexicon.predicate(word, host, is_property=True)] * (tree.tags[word] == "NOUN")
        yield implied(Predicate(drs.OF_PHRASE, pair), *compound)
    if kind is LinkKind.POSSESSOR:
        event = lexicon.graph.new_referent()
        yield implied(
            Predicate(drs.POSSESSOR, pair),
            predicate(_HAVE, event),
            Predicate(PRESENT, (event,)),
            Predicate(_HAVE.role(SUBJECT), (event, pair[1])),
            Predicate(_HAVE.role(OBJECT), (event, host)),
        )
    if modifiers.took_place(tree, head) and at.things.quantifier(head).kind == quantifiers.THE:
        yield implied(Predicate(drs.TOOK_PLACE, (host,)))


def _add_leftover(at: Anchors, token: int) -> None:
    draft, tree, name = at.draft, at.tree, at.lexicon.text([token])
    path = list(at.outline.upwards(token))
    steps = (step for step in zip(path[1:], path, strict=False) if at.is_known(step[0]))
    if not (step := next(steps, None)):
        draft.add(token, Predicate(name, ()), box=draft.top)
        return
    if tree.words[token] in inference.FOCUSING:
        name = at.lexicon.text(tree.subtree(modifiers.clause_of(tree, step[0])))
    conditions = (Predicate(name, (host,)) for host in at.hosts(*step))
    draft.add(token, *conditions, box=draft.box_of(at.event_token(step[0])))
