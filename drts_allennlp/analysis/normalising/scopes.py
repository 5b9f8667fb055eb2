"""Adds the scopes that the notations cannot express: quantifiers, contents, frames and doubts."""

from collections.abc import Collection

from drts_allennlp.analysis.drs import (
    CONTENT_OF,
    SOURCE_OF,
    SUBJECT,
    Condition,
    Equation,
    Operator,
    Predicate,
    Scope,
    walk,
)
from drts_allennlp.analysis.normalising.draft import Draft, DraftBox, implied
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.relations import Relations
from drts_allennlp.analysis.normalising.things import PARADIGMS
from drts_allennlp.corpora.treebank_clauses import ORDER
from drts_allennlp.english import hedges, implications, inference
from drts_allennlp.meaning.statuses import DENIED, FACT
from drts_allennlp.syntax import modifiers, predicates, quantifiers
from drts_allennlp.syntax.clauses import frames, sources, subordination
from drts_allennlp.syntax.conditions import conditions
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet

_WORLDS = (Operator.CONTENT, Operator.FRAME, Operator.DOUBT)
_MODALS = (Operator.POSSIBLY, Operator.NECESSARILY)
_OPENING = (*_WORLDS, *_MODALS, Operator.EITHER)
_QUANTIFYING = inference.ANY | inference.EVERY - {"all", "both"} | {"a", "an"}
_AGAINST = (implications.NOT_SO, implications.SAID_NOT)


class Scopes:
    """Puts scopes around the conditions that ``relations`` has added to a ``draft``."""

    def __init__(self, draft: Draft, outline: Outline, relations: Relations, judge: Judge) -> None:
        self._draft, self._outline, self._tree = draft, outline, outline.tree
        self._relations, self._things, self._judge = relations, relations.things, judge
        self._lexicon, self._clauses = draft.lexicon, relations.clauses
        self._conditions = conditions(outline.tree)

    def add_all(self) -> None:
        """Add the scopes from the outside in, but those of "or" first."""
        tree, draft = self._tree, self._draft
        self._choices()
        links = {
            link.dependent: link
            for link in self._outline.links
            if link.kind in (LinkKind.COMPLEMENT, LinkKind.CLAUSE)
        }
        for head in tree.order:
            is_clause = tree.is_clause(head) or head in links
            if is_clause and draft.has(head) and head in links and tree.leaders[head] == head:
                self._embedded(links[head])
            if is_clause and draft.has(head):
                self._operators(head)
            if draft.has(head) and head in self._outline.nominals:
                self._phrase(head)
        for head in filter(draft.has, self._clauses):
            self._state(head)

    def _choices(self) -> None:
        """Each member of a list with "or" goes into an alternative, with the relation to it."""
        tree, draft, related = self._tree, self._draft, self._relations.to_members
        for leader in sorted(
            {tree.leaders[item.token] for item, _ in related}
            | {h for _, h in related if h in self._clauses}
        ):
            members = tree.lists.get(leader) or [
                leader,
                *(n for n in tree.dependents(leader, "conj") if not tree.is_clause(n)),
            ]
            if len(members) < 2 or not tree.is_disjunct(members[-1]):
                continue
            for box in dict.fromkeys(item.box for item, _ in related if item.token in members):
                if box.operator is Operator.EITHER:
                    continue
                choice = box.open(Operator.OR)
                for member in members:
                    tokens = modifiers.member_tokens(tree, member, members)
                    choice.open(Operator.EITHER).take(
                        box,
                        lambda item, own=tokens: item.token in own and item.condition != implied(),
                    )  # type: ignore[misc]
        for item, head in related:
            item.token = head

    def _embedded(self, link: Link) -> None:
        """A clause that a word takes holds in a world of its own, unless it is plainly asserted."""
        draft, tree, lexicon = self._draft, self._tree, self._lexicon
        _, governor, head, marker = link
        if head in self._conditions or not draft.has(governor) or tree.relations[head] == "conj":
            return
        judged, hosts = self._judge.at(lexicon.sentence, head), self._relations.host(governor, head)
        own = self._clauses[governor].word.token if governor in self._clauses else governor
        is_relative = tree.syntax.relations[head] == "acl:relcl"
        if link.kind is LinkKind.CLAUSE and (is_relative or not marker):
            return
        tokens, name = (
            set(tree.subtree(head)),
            marker if link.kind is LinkKind.CLAUSE else CONTENT_OF,
        )
        box = self._content(head, tokens, governor)
        box.holds = self._truth(head, box) if head in self._clauses else None
        for host in hosts:
            draft.add(own, Predicate(name.removeprefix("in_order_"), (host, *box.referents)))
        lemma, implication = lexicon.concept(governor).lemma, subordination.governing(tree, head)
        if lemma in implications.SAYING and governor in self._clauses and name == CONTENT_OF:
            speakers = (lexicon.graph.referent(w) for w in self._clauses[governor].having(SUBJECT))
            if (
                implication
                and implication.affirmed == implications.SAID
                and lemma in inference.ASSERTING
            ):
                draft.add(
                    own, implied(*(Predicate(SOURCE_OF, (s, *box.referents)) for s in speakers))
                )
        if lemma == "doubt" or (implication and implication.affirmed in _AGAINST):
            box.label = "against"
        elif not (
            lemma in inference.MONOTONE
            or marker in inference.MONOTONE
            or (implication and implication.affirmed == implications.SAID)
        ) and not (
            implication and implication.affirmed == implications.SO and not implication.is_factive
        ):
            draft.add(own, Predicate(lexicon.key("only", tokens), box.referents))

    def _content(self, head: int, tokens: Collection[int], governor: int | None) -> DraftBox:
        """Return the tree's proposition for a clause, or a new one if it has none."""
        draft = self._draft
        outside = (
            set(draft.box_of(governor).outwards())
            if governor is not None and draft.has(governor)
            else set()
        )
        free = (
            b
            for b in draft.box_of(head).outwards()
            if b.operator is Operator.CONTENT and not b.referents and b not in outside
        )
        boxes = list(free)
        for spare in boxes[:-1]:  # The GMB's sentences may have two for one clause.
            assert spare.outer
            spare.outer.take(spare, lambda _: True)
        box = (
            boxes[-1]
            if boxes
            else draft.enclose(draft.around(head, tokens), Operator.CONTENT, tokens)
        )
        box.referents = (self._lexicon.graph.new_referent(),)
        return box

    def _truth(self, head: int, box: DraftBox) -> bool | None:
        """Whether the judgement of a clause makes all of its box true, or false."""
        judged, inner = (
            self._judge.at(self._lexicon.sentence, head),
            self._draft.box_of(self._clauses[head].word.token),
        )
        within = [b for b in inner.outwards() if box in b.outwards() and b is not box]
        others = (
            self._judge.at(self._lexicon.sentence, n)
            for n in self._tree.dependents(head, "conj")
            if n in self._clauses
        )
        if (
            judged.status not in (FACT, DENIED)
            or judged.is_ruled_out
            or any(other.is_open for other in others)
            or frames.is_ruled_out(self._tree, head)
        ):
            return None
        return judged.negated == (sum(b.operator is Operator.NOT for b in within) % 2 == 1)

    def _operators(self, head: int) -> None:
        """Add a clause's source, hedges, mood, modals, "almost" and any doubt about it."""
        draft, tree, lexicon = self._draft, self._tree, self._lexicon
        judged, tokens = (
            self._judge.at(lexicon.sentence, head),
            set(modifiers.clause_tokens(tree, head)),
        )
        own = self._clauses[head].word.token if head in self._clauses else head
        predicate = tokens.difference(*map(tree.subtree, tree.dependents(head, "nsubj")))
        if (source := sources.named_source(tree, head)) is not None and draft.has(source):
            said = set(tree.subtree(head)).difference(tree.subtree(source))
            box = self._content(own, said, source)
            draft.add(source, Predicate(SOURCE_OF, (self._things.referent(source), *box.referents)))
        elif (verb := sources.inserted_saying(tree, head)) in self._clauses:
            box = self._content(own, set(tree.subtree(head)).difference(tree.subtree(verb)), verb)
            speakers = [lexicon.graph.referent(w) for w in self._clauses[verb].having(SUBJECT)]
            draft.add(verb, Predicate(CONTENT_OF, (lexicon.referent(verb), *box.referents)))
            draft.add(verb, implied(*(Predicate(SOURCE_OF, (s, *box.referents)) for s in speakers)))
        adverbs = tree.marks(head, "advmod")
        if adverbs & (hedges.HEDGES | inference.SELDOM):
            draft.enclose(
                draft.around(own, tokens), Operator.FRAME, tokens, lexicon.key("hedged", tokens)
            )
        if judged.mood == ORDER and not self._is_open(own, (ORDER,)):
            draft.enclose(draft.around(own, tokens), Operator.NECESSARILY, tokens, ORDER)
        for word, is_possible in modifiers.modals(tree, head):
            operator = Operator.POSSIBLY if is_possible else Operator.NECESSARILY
            boxes = (
                b
                for b in draft.box_of(own).outwards()
                if b.operator in _MODALS and b.label in ("", word)
            )
            box = next(boxes, None) or draft.enclose(
                draft.around(own, predicate), operator, predicate
            )
            box.operator, box.label = operator, word
        if adverbs & hedges.NEARLY:
            draft.enclose(
                draft.box_of(own), Operator.FRAME, predicate, lexicon.key("almost", predicate)
            )
        if judged.status not in (FACT, DENIED) and not self._is_open(own):
            draft.enclose(
                draft.around(own, tokens), Operator.DOUBT, tokens, lexicon.key("open", tokens)
            )

    def _is_open(self, token: int, labels: Collection[str] | None = None) -> bool:
        """Whether a scope already keeps a word from being asserted or denied."""
        boxes = list(self._draft.box_of(token).outwards())
        if labels is not None:
            return any(box.label in labels or box.operator is Operator.CONTENT for box in boxes)
        is_supposed = any(box.operator in (Operator.IF, Operator.NOT) for box in boxes)
        clause = modifiers.clause_of(self._tree, token)
        is_bound = (
            clause in self._conditions
            or clause in self._conditions.values()
            or self._tree.relations[clause] in ("acl", "conj", "advcl")
        )
        return any(box.operator in _OPENING for box in boxes) or (is_supposed and is_bound)

    def _phrase(self, head: int) -> None:
        """Add the scope of a noun phrase's quantifier, its exception or its presupposition."""
        draft, tree, found = self._draft, self._tree, self._things.quantifier(head)
        if head not in self._lexicon.words or head in self._things.partitives:
            return
        box, tokens = draft.box_of(head), set(modifiers.phrase_tokens(tree, head))
        referent, clause = self._things.referent(head), modifiers.clause_of(tree, head)
        scope = set(modifiers.quantifier_scope(tree, head))
        is_supposed = any(b.operator in (Operator.NOT, Operator.IF) for b in box.outwards())
        if modifiers.is_exception(tree, head) and draft.has(first := tree.leaders[head]):
            draft.add(
                first, Scope(Operator.NOT, (Equation((self._things.referent(first), referent)),))
            )
        elif (first := modifiers.excluded_from(tree, head)) is not None:
            self._deny_of(head, first, tokens)
        if found.kind == quantifiers.NONE and not is_supposed:  # The tree has it outside the "no".
            draft.enclose(box, Operator.FRAME, scope, self._lexicon.key("none", scope))
        elif found.is_negative and found.kind != quantifiers.NONE:
            box.open(Operator.NOT).take(
                box, lambda item: item.token in scope or referent in item.condition.referents
            )
        elif found.kind in (quantifiers.EVERY, quantifiers.ANY) and box.operator is not Operator.IF:
            if not (found.kind == quantifiers.ANY and is_supposed):
                box = self._universal(box, tokens, scope, referent)
        elif found.kind == quantifiers.BARE and modifiers.is_generic(tree, head):
            draft.add(head, Predicate(self._lexicon.key("kind", tokens), (referent,)))
        is_definite = found.kind == quantifiers.THE or self._things.is_name(head)
        if found.kind == quantifiers.EVERY and box.operator is Operator.IF:
            box.holds = (
                tree.tags[found.noun] != "PRON"
            )  # "All the guests" says that there are some.
        elif self._is_announced(head):
            self._announce(head, tokens)
        elif is_definite and box.outer and clause != head and self._is_presupposed(tokens):
            label = "" if self._things.is_name(head) else self._lexicon.concept(found.noun).lemma
            restrictive = tree.dependents(head, "amod", "nmod", "advmod") if not label else []
            tokens = tokens.difference(*map(tree.subtree, restrictive))
            draft.enclose(box, Operator.PRESUPPOSED, tokens, label)

    def _is_announced(self, noun: int) -> bool:
        """Whether an event's noun is the object of a verb of saying: "announced the arrest"."""
        tree, verb = self._tree, self._tree.heads[noun]
        if tree.relations[noun] != "obj" or verb not in self._clauses or noun in tree.lists:
            return False
        classes = wordnet.first_classes(self._lexicon.concept(noun).lemma, "n", 1)
        return self._lexicon.concept(verb).lemma in inference.ASSERTING and bool(
            classes & inference.OF_EVENTS
        )

    def _announce(self, noun: int, tokens: set[int]) -> None:
        """What the noun describes is the content of the verb, as a clause would be."""
        draft, verb, referent = self._draft, self._tree.heads[noun], self._things.referent(noun)
        assert verb is not None
        box = self._content(noun, tokens, verb)
        for item in draft.box_of(verb).items:
            if item.token == verb and item.condition.referents[1:] == (referent,):
                item.condition = Predicate(
                    CONTENT_OF, (item.condition.referents[0], *box.referents)
                )

    def _universal(
        self, box: DraftBox, tokens: set[int], scope: set[int], referent: int
    ) -> DraftBox:
        first = box.open(Operator.IF)
        second = first.open(Operator.THEN)
        first.take(box, lambda item: item.token in tokens)
        second.take(box, lambda item: item.token in scope or referent in item.condition.referents)
        return first

    def _deny_of(self, head: int, first: int, tokens: set[int]) -> None:
        """ "Binds copper but not zinc" denies the same event of zinc."""
        draft, verb = self._draft, self._tree.heads[first]
        if verb not in self._clauses or not (draft.has(first) and verb in self._lexicon.words):
            return
        box = draft.box_of(head)
        if box.operator is not Operator.NOT or box is draft.box_of(verb):
            box = draft.enclose(box, Operator.NOT, tokens)
        event, referent = self._lexicon.referent(verb), self._things.referent
        new = {event: self._lexicon.graph.new_referent(), referent(first): referent(head)}
        own = [i.condition for i in draft.box_of(verb).items if event in i.condition.referents]
        draft.add(verb, *(_renamed(condition, new) for condition in own), box=box)

    def _is_presupposed(self, tokens: Collection[int]) -> bool:
        """Whether a definite phrase has no indefinite or quantifier in it, and no bound variable."""
        tree, lexicon, draft = self._tree, self._lexicon, self._draft
        items = (item for item in draft.top.all_items() if item.token in tokens)
        used = {r for item in items for c in walk((item.condition,)) for r in c.referents}
        outside = (
            n for n in lexicon.words if n not in tokens and draft.has(n) and draft.box_of(n).outer
        )
        bound = (n for n in outside if not (tree.words[n] in PARADIGMS or tree.is_definite(n)))
        is_bound = not used.isdisjoint(map(lexicon.referent, bound))
        return not is_bound and _QUANTIFYING.isdisjoint(tree.words[token] for token in tokens)

    def _state(self, head: int) -> None:
        """What "be" says holds only at its tense."""
        tree, draft = self._tree, self._draft
        is_existential = modifiers.is_existential(tree, head)
        if (tree.tags[head] in ("VERB", "AUX") and not is_existential) or not predicates.is_finite(
            tree, head
        ):
            return
        tokens = set(modifiers.clause_tokens(tree, head))
        if not is_existential:
            tokens = tokens.difference(*map(tree.subtree, tree.dependents(head, "nsubj")))
        box, tense = (
            draft.box_of(self._clauses[head].word.token),
            predicates.tense_and_aspect(tree, head),
        )
        if not is_existential or all(
            draft.box_of(n) is box for n in tree.dependents(head, "nsubj") if draft.has(n)
        ):
            draft.enclose(box, Operator.STATE, tokens, tense)


def _renamed(condition: Condition, new: dict[int, int]) -> Condition:
    return condition._replace(referents=tuple(new.get(r, r) for r in condition.referents))  # type: ignore[arg-type]
