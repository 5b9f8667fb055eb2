"""Adds the scopes of noun phrases that the notations lack: quantifiers, "or", presuppositions."""

from collections.abc import Collection

from drts_allennlp.analysis import drs
from drts_allennlp.analysis.drs import Operator, Predicate
from drts_allennlp.analysis.normalising.anchors import Anchors
from drts_allennlp.analysis.normalising.draft import Item, implied
from drts_allennlp.analysis.normalising.embedding import content_box
from drts_allennlp.english import inference, word_classes
from drts_allennlp.english.pronouns import PERSONAL
from drts_allennlp.syntax import modifiers, quantifiers
from drts_allennlp.text import wordnet

_INDEFINITE = inference.ANY | inference.EVERY - {"all", "both"} | {"a", "an"}


def add_choices(at: Anchors) -> None:
    """Turn each coordination with "or" into a disjunction.

    Each alternative holds the conditions of one conjunct and the relation to that conjunct.
    """
    tree, related = at.tree, at.to_members
    leaders = {tree.leaders[item.token] for item, _ in related}
    for leader in sorted(leaders | {head for _, head in related if head in at.clauses}):
        conjuncts = (n for n in tree.dependents(leader, "conj") if not tree.is_clause(n))
        members = tree.lists.get(leader) or [leader, *conjuncts]
        boxes = dict.fromkeys(item.box for item, _ in related if item.token in members)
        for box in boxes if members[1:] and tree.is_disjunct(members[-1]) else ():
            choice = box.open(Operator.OR)
            for member in members if box.operator is not Operator.EITHER else ():
                tokens = modifiers.member_tokens(tree, member, members)
                member_items = {
                    i for i in box.all_items() if i.token in tokens and i.condition != implied()
                }
                choice.open(Operator.EITHER).take(box, member_items.__contains__)
    for item, head in related:
        item.token = head


def add_quantifier(at: Anchors, head: int) -> None:
    """Add the scope that the determiner of the noun phrase at ``head`` calls for.

    "Every" opens an implication, and a negative quantifier a negation. An embedded name or definite
    phrase is marked as presupposed. An exception, as in "everyone but Tom", adds a negation.
    """
    draft, tree, quantifier = at.draft, at.tree, at.things.quantifier(head)
    box, tokens = draft.box_of(head), set(modifiers.phrase_tokens(tree, head))
    referent, scope = at.things.referent(head), set(modifiers.quantifier_scope(tree, head))
    is_supposed = any(outer.operator in (Operator.NOT, Operator.IF) for outer in box.outwards())

    def is_in_scope(item: Item) -> bool:
        return item.token in scope or referent in item.condition.referents

    _add_exception(at, head, tokens)
    if quantifier.kind == quantifiers.NONE:
        if not is_supposed:  # The DRS has wrongly left the noun outside the negation of "no".
            draft.enclose(box, Operator.FRAME, scope, at.lexicon.key("none", scope))
    elif quantifier.is_negative:
        box.open(Operator.NOT).take(box, is_in_scope)
    elif quantifier.kind == quantifiers.EVERY or (
        quantifier.kind == quantifiers.ANY and not is_supposed
    ):
        if box.operator is not Operator.IF:
            outer, box = box, box.open(Operator.IF)
            box.take(outer, lambda item: item.token in tokens)
            box.open(Operator.THEN).take(outer, is_in_scope)
        # "All the guests" implies that there are guests.
        box.holds = quantifier.kind == quantifiers.EVERY and tree.tags[quantifier.noun] != "PRON"
    elif quantifier.kind == quantifiers.BARE and modifiers.is_generic(tree, head):
        draft.add(head, Predicate(at.lexicon.key("kind", tokens), (referent,)))
    elif (verb := _announcer(at, head)) is not None:
        world = content_box(at, head, tokens, verb).referents
        for item in draft.box_of(verb).items:
            if item.token == verb and item.condition.referents[1:] == (referent,):
                item.condition = Predicate(drs.CONTENT_OF, (item.condition.referents[0], *world))
    elif box.outer and not tree.is_clause(head) and _is_presupposed(at, tokens):
        if at.things.is_name(head):
            restrictive = map(tree.subtree, tree.dependents(head, "amod", "nmod", "advmod"))
            draft.enclose(box, Operator.PRESUPPOSED, tokens.difference(*restrictive))
        elif quantifier.kind == quantifiers.THE:
            draft.enclose(
                box, Operator.PRESUPPOSED, tokens, at.lexicon.concept(quantifier.noun).lemma
            )


def _announcer(at: Anchors, noun: int) -> int | None:
    """Return the verb that takes an event noun as its content, as in "announced the arrest".

    Such an object is treated like a complement clause. Return ``None`` for any other noun.
    """
    verb = at.tree.heads[noun]
    if at.tree.relations[noun] != "obj" or verb not in at.clauses or noun in at.tree.lists:
        return None
    is_event = wordnet.first_classes(at.lexicon.concept(noun).lemma, "n", 1) & word_classes.EVENTS
    return verb if is_event and at.lexicon.concept(verb).lemma in inference.ASSERTING else None


def _add_exception(at: Anchors, head: int, tokens: set[int]) -> None:
    """Add the negation that an exception expresses.

    In "everyone but Tom", the referent of "everyone" is not Tom. In "likes tea but not milk", a
    copy of the liking event, with milk as its object, is negated.
    """
    draft, tree, referent = at.draft, at.tree, at.things.referent
    if modifiers.is_exception(tree, head) and tree.leaders[head] in at.lexicon.words:
        same = drs.Equation((referent(tree.leaders[head]), referent(head)))
        draft.add(tree.leaders[head], drs.Scope(Operator.NOT, (same,)))
    first = modifiers.excluded_from(tree, head)
    verb = None if first is None else tree.heads[first]
    if first not in at.lexicon.words or verb not in at.lexicon.words or verb not in at.clauses:
        return
    box, event = draft.box_of(head), referent(verb)
    if box.operator is not Operator.NOT or box is draft.box_of(verb):
        box = draft.enclose(box, Operator.NOT, tokens)
    renamed = {event: at.lexicon.graph.new_referent(), referent(first): referent(head)}
    originals = [
        item.condition for item in draft.box_of(verb).items if event in item.condition.referents
    ]
    copies = (drs.with_referents(c, map(renamed.get, c.referents, c.referents)) for c in originals)
    draft.add(verb, *copies, box=box)


def _is_presupposed(at: Anchors, tokens: Collection[int]) -> bool:
    """Whether a phrase can be presupposed: it has no indefinite, quantifier or bound variable.

    "The mayor" can, but "the owner of a car" cannot.
    """
    tree, draft = at.tree, at.draft
    conditions = tuple(item.condition for item in draft.top.all_items() if item.token in tokens)
    used = {referent for condition in drs.walk(conditions) for referent in condition.referents}
    outside = (n for n in at.lexicon.words if n not in tokens and draft.has(n))
    bound = (n for n in outside if draft.box_of(n).outer and tree.words[n] not in PERSONAL)
    is_free = used.isdisjoint(at.lexicon.referent(n) for n in bound if not tree.is_definite(n))
    return is_free and _INDEFINITE.isdisjoint(tree.words[token] for token in tokens)
