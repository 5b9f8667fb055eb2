"""Corrects the nodes predicted for an SBN, so that they agree with the sentence's syntax."""

from collections.abc import Sequence

import numpy as np

from drts_allennlp.english.function_words import CONCESSIVE
from drts_allennlp.english.nouns import VAGUE_WORDS
from drts_allennlp.english.numbers import DAYS
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, CONTRAST, MODAL_CONNECTORS
from drts_allennlp.modules.constraints import WordConcept, constrain_nodes
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.choices import DEFAULT_CONCEPT, Candidates, Choices
from drts_allennlp.modules.slots.constants import QUANTITY, TIME, WHOLE_WORD
from drts_allennlp.modules.slots.nodes import Slots
from drts_allennlp.modules.slots.writing import Node
from drts_allennlp.syntax.links import LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import WordKind
from drts_allennlp.text.constants import homeland
from drts_allennlp.text.senses import plain_form
from drts_allennlp.text.values import expression_at
from drts_allennlp.text.values.numbers import read_ordinal

# The parts of speech that a word's concept may have, in order of preference.
_PARTS_OF_SPEECH = {
    WordKind.EVENT: ("v",),
    WordKind.NOUN: ("n", "ar"),
    WordKind.PROPERTY: ("a", "nv", "r"),
    WordKind.ADVERB: ("r", "a", "n"),
}
# A concept that is not a sense of its word is accepted only with this probability. So "today" may
# be `time.n.08`, but "sketchbook" may not be `entity.n.01`.
_LIKELY = 0.8
_VAGUE = (DEFAULT_CONCEPT, TIME, QUANTITY)
_CITATION = "citation.n.03"
_CURRENCIES = {"$": "dollar.n.01", "€": "euro.n.01", "£": "pound.n.02", "¥": "yen.n.02"}


class SlotScores:
    """Corrects a batch's predicted nodes, using the decoder's scores to choose missing concepts.

    ``scores`` come from the decoder's last pass. Only the scores of ``word_slot`` are kept, which
    is the slot where a token predicts its own concept.
    """

    def __init__(self, scores: Slots, word_slot: int, choices: Choices) -> None:
        self.slots, self.word_slot, self.choices = scores.unspelt.size(2), word_slot, choices
        self._spelt = scores.spelt.cpu().numpy()
        self._unspelt = scores.unspelt[:, :, word_slot, 1:].cpu().numpy()

    def constrained(
        self, row: int, nodes: Sequence[Node], passage: Passage, candidates: Candidates
    ) -> list[Node]:
        """Return the nodes of the passage at index ``row``, corrected to agree with its syntax.

        Redundant nodes are removed, and each content word gets a concept of the right part of
        speech, chosen among the senses in ``candidates``.
        """
        by_slot = {node.slot: node for node in nodes if node.likelihood or len(nodes) > 1}
        for boundary, outline in zip(passage.boundaries, passage.outlines, strict=False):
            scores = self._spelt[row], self._unspelt[row]
            draft = SbnNodes(self, by_slot, boundary + 1, outline, candidates, *scores)
            draft.remove_spare_nodes()
            constrain_nodes(draft, outline)
            draft.name_currencies()
            draft.add_structure()
        return [by_slot[slot] for slot in sorted(by_slot)] or list(nodes)


class SbnNodes:
    """An editable view (a `NodeDraft`) of the SBN nodes predicted for one sentence.

    ``nodes`` maps slots to nodes, and is edited in place. ``first`` is the encoder position of the
    sentence's first token. ``spelt`` and ``unspelt`` have each position's scores for its word's
    senses and for the vocabulary's nodes.
    """

    def __init__(
        self,
        layout: SlotScores,
        nodes: dict[int, Node],
        first: int,
        outline: Outline,
        candidates: Candidates,
        spelt: np.ndarray,
        unspelt: np.ndarray,
    ) -> None:
        self._layout, self._nodes, self._first, self._outline = layout, nodes, first, outline
        self._candidates, self._spelt, self._unspelt = candidates, spelt, unspelt
        self._in_phrases: set[int] = set()  # the later tokens of a concept such as hot_dog.n.01

    def remove_spare_nodes(self) -> None:
        """Remove duplicate nodes, and nodes that their token cannot introduce.

        A duplicate repeats part of a multiword concept, or the antecedent of a relative pronoun. A
        name cannot introduce a modal or a time, and a conjunction between nouns cannot introduce a
        discourse relation.
        """
        tree = self._outline.tree
        for token, tag in enumerate(tree.tags):
            node = self._nodes.get(self._word_slot(token))
            is_repeated = token in self._in_phrases and node and self._is_spelt(node)
            if is_repeated or (tag == "PRON" and tree.antecedent(token) != token):
                for slot in self._concept_slots(token):
                    del self._nodes[slot]
            elif node:
                self._in_phrases.update(range(token + 1, token + node.length))
            owner = tree.owners[token]
            for slot in (
                self._slots(token) if tag == "CCONJ" and tree.leaders[owner] != owner else ()
            ):
                if self._nodes[slot].label in (CONTRAST, CONTINUATION):
                    del self._nodes[slot]
            for slot in self._slots(token) if tag == "PROPN" else ():
                is_value = expression_at(self._outline.values, token) or tree.words[token] in DAYS
                spare = MODAL_CONNECTORS if is_value else (*MODAL_CONNECTORS, TIME, QUANTITY)
                if self._nodes[slot].label in spare:
                    del self._nodes[slot]

    def name_currencies(self) -> None:
        """Give the sign in a sum such as "€40" the concept of its currency, and no other noun."""
        for token, word in enumerate(self._outline.tokens):
            if word in _CURRENCIES and expression_at(self._outline.values, token):
                for slot in self._concept_slots(token):
                    if self._nodes[slot].label not in (QUANTITY, TIME):
                        del self._nodes[slot]
                slot = self._word_slot(token)
                self._nodes.setdefault(slot, Node(_CURRENCIES[word], slot, 1, 1.0))

    def concept(self, token: int, kind: WordKind) -> WordConcept | None:
        """Return the concept that expresses a content word, or `None` if no node expresses it."""
        outline, node = self._outline, self._nodes.get(self._word_slot(token))
        if kind is WordKind.CITATION:
            return None
        if token in self._in_phrases:
            return WordConcept(is_verb=kind is WordKind.EVENT)
        if node and (self._is_spelt(node) or node.label[-4] == "v"):
            self._nodes[node.slot] = self._with_whole_word(node, token)
            return WordConcept(node.label[-4] == "v", node.label[-4] == "a", node.likelihood)
        if kind in (WordKind.NAME, WordKind.PRONOUN, WordKind.NUMBER):
            return WordConcept() if self._has_node(token, kind) else None
        word = outline.tree.words[token]
        if kind is WordKind.PROPERTY and read_ordinal(word) and not node:
            return WordConcept() if outline.tree.relations[token] == "amod" else None
        is_nationality = kind is WordKind.PROPERTY and self._is_nationality(token)
        if is_nationality or expression_at(outline.values, token):
            return WordConcept() if self._concept_slots(token) else None
        if (
            not node
            or node.likelihood < _LIKELY
            or (kind is WordKind.PROPERTY and outline.tokens[token].istitle())
        ):
            return None
        is_questioned = not outline.tree.marks(token, "det").isdisjoint(("what", "which"))
        return (
            WordConcept()
            if node.label not in _VAGUE or word in VAGUE_WORDS or is_questioned
            else None
        )

    def remove(self, token: int) -> None:
        """Remove the concept of a word."""
        if node := self._nodes.pop(self._word_slot(token), None):
            self._in_phrases.difference_update(range(token + 1, token + node.length))

    def add(self, token: int, kind: WordKind) -> None:
        """Add a word's likeliest sense, or a general concept for a name, pronoun or number."""
        slot, position = self._word_slot(token), self._first + token
        if kind is WordKind.CITATION:
            self._nodes[slot] = Node(_CITATION, slot, 1, 1.0)
        elif kind is WordKind.NUMBER:
            value = expression_at(self._outline.values, token)
            is_time = value and (value.is_moment or value.may_be_years())
            self._nodes[slot] = Node(TIME if is_time else QUANTITY, slot, 1, _LIKELY)
        elif node := self._likeliest_sense(token, _PARTS_OF_SPEECH.get(kind, ())):
            self._nodes[slot] = self._with_whole_word(node, token)
            self._in_phrases.update(range(token + 1, token + node.length))
        elif kind in (WordKind.NAME, WordKind.PRONOUN, WordKind.NOUN):
            labels = enumerate(self._layout.choices.nodes)
            nouns = [n for n, label in labels if ".n." in label and label not in (TIME, QUANTITY)]
            best = max(nouns, key=self._unspelt[position].__getitem__)
            label, score = self._layout.choices.nodes[best], self._unspelt[position, best]
            self._nodes[slot] = Node(label, slot, 1, float(np.exp(score)))

    def repeat(self, verb: int, token: int) -> None:
        """Copy the concept of ``verb`` to ``token``, where a gapped clause omits the verb."""
        for slot in self._slots(token):
            del self._nodes[slot]
        if node := self._nodes.get(self._word_slot(verb)):
            self._nodes[self._word_slot(token)] = node._replace(
                slot=self._word_slot(token), length=1
            )

    def add_structure(self) -> None:
        """Add any missing nodes that a construction needs, as opposed to a content word.

        A coordinated argument ("Ann and Bob") needs a node for the group, a clause with "although"
        needs a ``CONTRAST``, and the bound in "over 40" needs a quantity node.
        """
        outline, slots = self._outline, self._layout.slots
        for leader in sorted(outline.tree.arguments & outline.tree.lists.keys()):
            if group_slot(self._nodes, slots, self._first, outline, leader) is None:
                slot = self._word_slot(outline.group_tokens(leader)[-1])
                self._nodes.setdefault(slot, Node(DEFAULT_CONCEPT, slot, 1, 1.0))
        for link in outline.links:
            is_concession = link.kind is LinkKind.CLAUSE and link.marker in CONCESSIVE
            if is_concession and (token := outline.boundary(link)) is not None:
                self._add_contrast(token)
        for _, (tokens, _) in outline.bounds.items():
            bound_slots = (slot for token in tokens for slot in self._concept_slots(token))
            if all(self._nodes[slot].label != QUANTITY for slot in bound_slots):
                slot = self._word_slot(tokens[0])
                self._nodes[slot] = Node(QUANTITY, slot, 1, 1.0)

    def _add_contrast(self, token: int) -> None:
        near = (
            slot for other in range(max(token - 1, 0), token + 2) for slot in self._slots(other)
        )
        joining = [slot for slot in near if self._nodes[slot].label in (CONTRAST, CONTINUATION)]
        slot = joining[0] if joining else (self._first + token) * self._layout.slots
        if joining or slot not in self._nodes:
            self._nodes[slot] = Node(CONTRAST, slot, 1, 1.0)

    def _has_node(self, token: int, kind: WordKind) -> bool:
        """Whether a name, a pronoun or a number is already represented by a node.

        One node is enough for all words of a name. A number before its noun needs no node, since it
        may be a constant.
        """
        outline = self._outline
        tokens: Sequence[int] = outline.with_function_words(token)
        if kind is WordKind.NAME:
            tokens = [*tokens, *next((name for name in outline.names if token in name), ())]
            others = (n for n in tokens if outline.words.get(n) is not WordKind.NOUN)
            tokens = [token, *(n for n in others if not self._is_nationality(n))]
        elif kind is WordKind.NUMBER and (value := expression_at(outline.values, token)):
            tokens = range(value.start, value.end)
            if token in outline.bounds:
                tokens = range(*value.parts[0][:2])
        if (
            kind is WordKind.NUMBER
            and token not in outline.bounds
            and outline.counted(token) is not None
        ):
            return True
        return any(map(self._concept_slots, tokens)) or not self._in_phrases.isdisjoint(tokens)

    def _is_nationality(self, token: int) -> bool:
        word = self._outline.tokens[token]
        return (
            self._outline.tree.tags[token] == "ADJ"
            and word[0].isupper()
            and homeland(word) is not None
        )

    def _likeliest_sense(self, token: int, preferences: Sequence[str]) -> Node | None:
        position = self._first + token
        offer, scores = self._candidates[position], self._spelt[position]
        options = [
            (float(s), *offer.candidate(n)) for n, s in enumerate(scores[: len(offer.table)])
        ]
        length = 1 + len(self._outline.tree.dependents(token, "fixed"))  # as in "of course"
        for parts in preferences:
            fitting = [o for o in options if o[1][-4] in parts and (o[2] == length or parts == "v")]
            if fitting:
                score, label, length = max(fitting)
                return Node(label, self._word_slot(token), length, float(np.exp(score)))
            if (
                parts == "r"
                and length == 1
                and (word := plain_form(self._outline.tokens[token])).isalpha()
            ):
                return Node(f"{word}.r.01", self._word_slot(token), 1, _LIKELY)
        return None

    def _with_whole_word(self, node: Node, token: int) -> Node:
        """Replace a concept for one part of a word with the concept for the whole word, if any.

        A concept for one part of "ex-president" or "job-seeker" would lose the other part.
        """
        lemma, pos, _ = node.label.rsplit(".", 2)
        entries = [
            entry for entry in self._candidates[self._first + token].entries if entry.pos == pos
        ]
        is_part = any(entry.lemma == lemma and entry.rule.endswith("part") for entry in entries)
        whole = next((entry for entry in entries if entry.rule in WHOLE_WORD), None)
        is_value = expression_at(self._outline.values, token)
        return node._replace(label=whole.concept(1)) if is_part and whole and not is_value else node

    def _is_spelt(self, node: Node) -> bool:
        if node.label not in self._layout.choices.node_numbers:
            return True
        lemma = node.label.rsplit(".", 2)[0]
        return any(
            e.lemma == lemma for e in self._candidates[node.slot // self._layout.slots].entries
        )

    def _word_slot(self, token: int) -> int:
        return (self._first + token) * self._layout.slots + self._layout.word_slot

    def _slots(self, token: int) -> list[int]:
        start = (self._first + token) * self._layout.slots
        return [slot for slot in range(start, start + self._layout.slots) if slot in self._nodes]

    def _concept_slots(self, token: int) -> list[int]:
        return [slot for slot in self._slots(token) if self._nodes[slot].label not in CONNECTORS]


def group_slot(
    nodes: dict[int, Node], slots: int, first: int, outline: Outline, leader: int
) -> int | None:
    """Return the slot of the node for a whole coordination such as "Ann and Bob", or `None`.

    ``nodes`` maps slots to nodes, ``slots`` is the number of slots per token, ``first`` is the
    encoder position of the sentence's first token, and ``leader`` is the token of the first
    conjunct.
    """
    for token in outline.group_tokens(leader):
        for slot in range((first + token) * slots, (first + token + 1) * slots):
            if slot in nodes and nodes[slot].label == DEFAULT_CONCEPT:
                return slot
    return None
