"""Adds the scopes around clauses that DRS notations lack: complements, modals and hedges."""

from collections.abc import Collection

from drts_allennlp.analysis.drs import CONTENT_OF, SOURCE_OF, SUBJECT, Operator, Predicate
from drts_allennlp.analysis.normalising.anchors import Anchors
from drts_allennlp.analysis.normalising.draft import DraftBox, implied
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.corpora.treebank_clauses import ORDER
from drts_allennlp.english import hedges, implications, inference
from drts_allennlp.meaning.statuses import DENIED, FACT
from drts_allennlp.syntax import modifiers, predicates
from drts_allennlp.syntax.clauses import frames, sources, subordination
from drts_allennlp.syntax.conditions import conditions
from drts_allennlp.syntax.links import Link, LinkKind

_MODALS = (Operator.POSSIBLY, Operator.NECESSARILY)
_NOT_ASSERTING = (Operator.CONTENT, Operator.FRAME, Operator.DOUBT, Operator.EITHER, *_MODALS)
_AGAINST = (implications.NOT_SO, implications.SAID_NOT)


def content_box(at: Anchors, head: int, tokens: Collection[int], governor: int) -> DraftBox:
    """Return the box for an embedded clause, such as "it rained" in "Ann said it rained".

    ``head`` and ``tokens`` are the clause's head and tokens, and ``governor`` is the token that
    embeds it. The box is the parsed tree's proposition for the clause, or else a new box around
    ``tokens``. It is given a new referent, which stands for the clause's possible world.
    """
    draft = at.draft
    outside = set(draft.box_of(governor).outwards()) if draft.has(governor) else set()
    around = (box for box in draft.box_of(head).outwards() if box not in outside)
    boxes = [box for box in around if box.operator is Operator.CONTENT and not box.referents]
    for spare in boxes[:-1]:  # GMB sentence data may have two propositions for one clause.
        assert spare.outer
        spare.outer.take(spare, lambda _: True)
    box = (boxes or [draft.enclose(draft.around(head, tokens), Operator.CONTENT, tokens)])[-1]
    box.referents = (at.lexicon.graph.new_referent(),)
    return box


class Embedding:
    """Puts scopes around the reported, modal or doubtful clauses of a sentence.

    A prover then cannot treat such a clause as a fact. ``at`` holds the sentence's boxes, and
    ``judge`` gives the factuality of each clause.
    """

    def __init__(self, at: Anchors, judge: Judge) -> None:
        self._at, self._draft, self._tree, self._key = at, at.draft, at.tree, at.lexicon.key
        self._judgement = lambda head: judge.at(at.lexicon.sentence, head)
        self._conditions = conditions(at.tree)

    def add_content(self, link: Link) -> None:
        """Put the complement or subordinate clause that ``link`` attaches into a world of its own.

        Under an upward monotone word, the clause may be weakened: "said a poodle barked" entails
        "said a dog barked". Under other words, it matches only a clause with the same words.
        """
        at, draft, tree, (kind, governor, head, marker) = self._at, self._draft, self._tree, link
        is_relative = tree.syntax.relations[head] == "acl:relcl" or not marker
        is_apart = head in self._conditions or tree.relations[head] == "conj"
        if is_apart or not draft.has(governor) or (kind is LinkKind.CLAUSE and is_relative):
            return
        tokens, verb = set(tree.subtree(head)), at.event_token(governor)
        hosts, box = at.hosts(governor, head), content_box(at, head, tokens, governor)
        box.holds = self._truth(head, box) if head in at.clauses else None
        name = marker.removeprefix("in_order_") if kind is LinkKind.CLAUSE else CONTENT_OF
        draft.add(verb, *(Predicate(name, (host, *box.referents)) for host in hosts))
        lemma = at.lexicon.concept(governor).lemma
        implication = subordination.governing(tree, head) or implications.LEAVES_OPEN
        if lemma in inference.ASSERTING and implication.affirmed == implications.SAID:
            self._add_speakers(governor, box)
        is_upward = implication.affirmed in (implications.SAID, implications.SO)
        is_upward = is_upward and not implication.is_factive
        if lemma == "doubt" or implication.affirmed in _AGAINST:
            box.label = "against"
        elif not is_upward and inference.MONOTONE.isdisjoint((lemma, marker)):
            draft.add(verb, Predicate(self._key("only", tokens), box.referents))

    def add_operators(self, head: int) -> None:
        """Add the scopes that qualify the clause headed by the token ``head``.

        These are for a source ("according to Ann"), a hedge ("probably"), an imperative, a modal
        verb and "almost". A clause that is judged neither true nor false also gets a ``DOUBT``
        scope, unless another scope already keeps it from being asserted.
        """
        draft, tree, verb = self._draft, self._tree, self._at.event_token(head)
        judgement, tokens = self._judgement(head), set(modifiers.clause_tokens(tree, head))
        predicate, adverbs = modifiers.predicate_tokens(tree, head), tree.marks(head, "advmod")
        self._add_source(head)
        if judgement.status == FACT and tree.outer_subjects(head):  # "The trouble is that he lied."
            for spare in list(draft.box_of(verb).outwards()):
                if spare.outer and spare.operator is Operator.CONTENT and not spare.referents:
                    spare.outer.take(spare, lambda _: True)
        if adverbs & (hedges.HEDGES | inference.SELDOM):
            label = self._key("hedged", tokens)
            draft.enclose(draft.around(verb, tokens), Operator.FRAME, tokens, label)
        around = draft.box_of(verb).outwards()
        if judgement.mood == ORDER and not any(
            box.label == ORDER or box.referents for box in around
        ):
            draft.enclose(draft.around(verb, tokens), Operator.NECESSARILY, tokens, ORDER)
        for word, is_possible in modifiers.modals(tree, head):
            operator = Operator.POSSIBLY if is_possible else Operator.NECESSARILY
            modals = (box for box in draft.box_of(verb).outwards() if box.operator in _MODALS)
            box = next((box for box in modals if box.label in ("", word)), None)
            box = box or draft.enclose(draft.around(verb, predicate), operator, predicate)
            box.operator, box.label = operator, word
        if adverbs & hedges.NEARLY:
            label = self._key("almost", predicate)
            draft.enclose(draft.box_of(verb), Operator.FRAME, predicate, label)
        if judgement.status not in (FACT, DENIED) and not self._is_open(head):
            label = self._key("open", tokens)
            draft.enclose(draft.around(verb, tokens), Operator.DOUBT, tokens, label)

    def add_tense(self, head: int) -> None:
        """Put the predicate of a finite clause with "be" into a scope labelled with its tense.

        This keeps "Tom was ill" apart from "Tom is ill". Other clauses are left unchanged.
        """
        tree, draft = self._tree, self._draft
        if self._at.is_verb(head) or not predicates.is_finite(tree, head):
            return
        box = draft.box_of(self._at.event_token(head))
        tokens = modifiers.predicate_tokens(tree, head)
        if modifiers.is_existential(tree, head):
            subjects = filter(draft.has, tree.dependents(head, "nsubj"))
            is_one_box = all(draft.box_of(subject) is box for subject in subjects)
            tokens = set(modifiers.clause_tokens(tree, head) if is_one_box else ())
        draft.enclose(box, Operator.STATE, tokens, predicates.tense_and_aspect(tree, head))

    def _add_source(self, head: int) -> None:
        """Move a clause into a reported-speech box if the clause names its source.

        The source is a phrase such as "according to her", or a parenthetical such as "she said".
        """
        at, draft, tree = self._at, self._draft, self._tree
        source, verb = sources.named_source(tree, head), sources.inserted_saying(tree, head)
        governor = source if source in at.lexicon.words else verb if verb in at.clauses else None
        if governor is None:
            return
        tokens = set(tree.subtree(head)).difference(tree.subtree(governor))
        box = content_box(at, at.event_token(head), tokens, governor)
        name = SOURCE_OF if governor == source else CONTENT_OF
        draft.add(governor, Predicate(name, (at.things.referent(governor), *box.referents)))
        self._add_speakers(governor, box)

    def _add_speakers(self, verb: int, box: DraftBox) -> None:
        """Add the subjects of a speech verb as implied sources of the content in ``box``.

        So "Ann said that it rained" implies "According to Ann, it rained".
        """
        clause = self._at.clauses.get(verb)
        for word in clause.having(SUBJECT) if clause else ():
            source = Predicate(SOURCE_OF, (self._at.referent(word), *box.referents))
            self._draft.add(self._at.event_token(verb), implied(source))

    def _truth(self, head: int, box: DraftBox) -> bool | None:
        """Return whether the content of ``box``, the embedded clause at ``head``, is true.

        The content is true in "managed to leave" and false in "failed to leave". Return ``None`` if
        the text does not settle it.
        """
        judgement, inner = self._judgement(head), self._draft.box_of(self._at.event_token(head))
        conjuncts = filter(self._at.clauses.__contains__, self._tree.dependents(head, "conj"))
        is_inexact = judgement.is_ruled_out or frames.is_ruled_out(self._tree, head)
        is_inexact = is_inexact or any(self._judgement(other).is_open for other in conjuncts)
        if is_inexact or judgement.status not in (FACT, DENIED):
            return None
        within = (other for other in inner.outwards() if box in other.outwards())
        return judgement.negated == (
            sum(other.operator is Operator.NOT for other in within) % 2 == 1
        )

    def _is_open(self, head: int) -> bool:
        """Whether a clause is already in a scope that leaves its truth open, such as a modal."""
        around = {box.operator for box in self._draft.box_of(self._at.event_token(head)).outwards()}
        is_conditional = head in self._conditions or head in self._conditions.values()
        is_bound = is_conditional or self._tree.relations[head] in ("acl", "conj", "advcl")
        return not around.isdisjoint((*_NOT_ASSERTING, *(Operator.IF, Operator.NOT) * is_bound))
