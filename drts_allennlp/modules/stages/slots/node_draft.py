"""Corrects the nodes predicted for a GMB tree, so that they agree with the sentence's syntax."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from drts_allennlp.dataset_readers.slot_field import BASE_FORM, Label, node_of
from drts_allennlp.english.numbers import DAYS
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.grammar.spellings import NAME_SPELLING
from drts_allennlp.modules.constraints import WordConcept, constrain_nodes
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.rows import Inventory, Row
from drts_allennlp.modules.stages.slots.scopes import is_unfounded, missing_scopes
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import WordKind
from drts_allennlp.text.values import expression_at

Scores = Callable[[int], Sequence[float]]
_Entry = tuple[int, int, Node]  # a node's position, the index of its label, and the node
_LABELS: dict[WordKind, Label] = {
    WordKind.EVENT: ("E", BASE_FORM),
    WordKind.NOUN: ("X", BASE_FORM),
    WordKind.NAME: ("X", NAME_SPELLING),
    WordKind.PRONOUN: ("X", NAME_SPELLING),
}


def constrained_row(row: Row, passage: Passage, inventory: Inventory, scores: Scores) -> Row:
    """Return a passage's predicted nodes, corrected to agree with its syntax.

    Unsupported nodes are dropped, each content word gets a concept, and missing scopes such as
    negations are added. ``scores`` maps an encoder position to the score of each label there, and
    is used to choose an added concept.
    """
    entries = [(position, label, node) for node, label, position in zip(*row, strict=True)]
    corrected = [entry for entry in entries if not entry[2].place]
    for sentence, outline in enumerate(passage.outlines):
        of_sentence = [e for e in entries if e[2].place and e[2].place[0] == sentence]
        of_sentence = [
            (*e[:2], _trim_name(e[2], outline))
            for e in of_sentence
            if not is_unfounded(e[2], outline)
        ]
        draft = GmbNodes(
            list(_without_repeats(of_sentence, outline)), passage, sentence, inventory, scores
        )
        constrain_nodes(draft, outline)
        for token, label in missing_scopes([node for *_, node in draft.entries], outline):
            draft.entries.append(draft.entry(token, label))
        corrected += draft.entries
    positions, labels, nodes = map(list, zip(*sorted(corrected, key=itemgetter(0)), strict=True))
    return Row(nodes, labels, positions)


class GmbNodes:
    """An editable view (a `NodeDraft`) of the GMB nodes predicted for one sentence.

    ``entries`` holds each node as a tuple of its encoder position, its label index and the node.
    """

    def __init__(
        self,
        entries: list[_Entry],
        passage: Passage,
        sentence: int,
        inventory: Inventory,
        scores: Scores,
    ) -> None:
        self.entries, self._passage, self._sentence = entries, passage, sentence
        self._outline, self._inventory, self._scores = passage.outlines[sentence], inventory, scores
        self._at: dict[int, list[Node]] = {token: [] for token in range(len(self._outline.tokens))}
        for *_, node in entries:
            for token in tokens_of(node, self._outline):
                self._at[token].append(node)

    def concept(self, token: int, kind: WordKind) -> WordConcept | None:
        """Return the concept that expresses a content word, or `None` if no node expresses it."""
        outline = self._outline
        tokens: Sequence[int] = [token]
        if kind is WordKind.PRONOUN:
            tokens = outline.with_function_words(token)
        elif kind is WordKind.NUMBER and (value := expression_at(outline.values, token)):
            part = value.part_at(token) or value
            tokens = range(part.start, part.end)
        nodes = [
            node for n in tokens for node in self._at[n] if node.names or kind is WordKind.PRONOUN
        ]
        if kind is WordKind.EVENT:
            is_verb = any(node.kind == "E" for node in nodes) or outline.tree.only_introduces(token)
            return WordConcept(is_verb) if nodes or is_verb else None
        if kind in (WordKind.ADVERB, WordKind.PROPERTY):  # "Other" is a negated equation.
            is_other = outline.tree.words[token] == "other" and self._at[token]
            return WordConcept() if nodes or is_other else None
        if kind is WordKind.CITATION:
            self.entries[:] = [entry for entry in self.entries if entry[2] not in self._at[token]]
            self._at[token] = []
            return None
        mentions = [node for node in nodes if node.kind in graph.SORTS]
        is_argument = token in outline.tree.arguments and kind is not WordKind.PRONOUN
        is_verb = any(node.kind == "E" and (node.is_head or is_argument) for node in mentions)
        return WordConcept(is_verb) if mentions else None

    def remove(self, token: int) -> None:
        """Remove a noun concept predicted for a verb, or a verb concept predicted for a noun."""
        is_verb = self._outline.words[token] is WordKind.EVENT
        wrong = [
            n
            for n in self._at[token]
            if (n.kind == "X" and n.is_head if is_verb else n.kind == "E" and n.names)
        ]
        self.entries[:] = [entry for entry in self.entries if entry[2] not in wrong]
        self._at[token] = [node for node in self._at[token] if node not in wrong]

    def add(self, token: int, kind: WordKind) -> None:
        """Add a concept for the content word at ``token``.

        A verb gets an event, and a noun gets an entity. The corpora differ on whether a modifier is
        an entity, a state or an event, so the decoder's scores choose its label.
        """
        if kind is not WordKind.EVENT and any(n.names and n.kind == "X" for n in self._at[token]):
            return
        label = _LABELS.get(kind)
        if kind is WordKind.CITATION:
            label = ("X", self._outline.tokens[token])
        elif not label:
            value = expression_at(self._outline.values, token) if kind is WordKind.NUMBER else None
            options = self._inventory.concepts
            if value and value.parts:
                options = self._inventory.with_constant[
                    "TIME_NUMBER" if value.is_moment else "CARD_NUMBER"
                ]
            scores = self._scores(self._passage.position((self._sentence, token)))
            best = max(options, key=scores.__getitem__, default=0)
            label = self._inventory.labels[best - 1] if best else ("X", NAME_SPELLING)
        self.entries.insert(0, self.entry(token, label))

    def repeat(self, verb: int, token: int) -> None:
        """Copy the concept of ``verb`` to ``token``, where a gapped clause omits the verb."""
        self.entries[:] = [entry for entry in self.entries if entry[2] not in self._at[token]]
        place = self._sentence, token
        verbs = (
            e for e in self.entries if e[2][:2] == ((self._sentence, verb), "E") and e[2].names
        )
        if first := next(verbs, None):
            self.entries.append(
                (self._passage.position(place), first[1], first[2]._replace(place=place))
            )

    def entry(self, token: int, label: Label) -> _Entry:
        """Build a node with this label at a token, and return (position, label index, node)."""
        passage, place = self._passage, (self._sentence, token)
        node = node_of(label, place, passage.tokens, passage.lemmas)
        return passage.position(place), self._inventory.number(label), node


def _without_repeats(entries: Sequence[_Entry], outline: Outline) -> Iterator[_Entry]:
    """Yield the entries, without the surplus copies of a verb's event.

    The GMB repeats a verb's event only for the members of a coordinated argument: "Tom and Mary
    left" has two events.
    """
    tree, seen = outline.tree, Counter[Node]()
    for entry in entries:
        node = entry[2]
        seen[node] += 1
        if node.place and node.kind == "E" and node.names and node.place[1] in outline.predicates:
            phrases = tree.phrases_of(node.place[1])
            if seen[node] > 1 + sum(tree.leaders[noun] != noun for noun in phrases):
                continue
        yield entry


def _trim_name(node: Node, outline: Outline) -> Node:
    """Return the node, with a multiword name shortened if it runs on into the name of a day.

    In "met in Virginia Wednesday", the predicted name ``virginia_wednesday`` becomes ``virginia``.
    """
    tokens = tokens_of(node, outline)
    if len(tokens) < 2 or node.kind != "X":
        return node
    tree = outline.tree
    day_tokens = (
        n for n in tokens[1:] if tree.words[n] in DAYS and n not in outline.same_thing(tokens[0])
    )
    name = "_".join(node.names[0].split("_")[: next(day_tokens, tokens.stop) - tokens.start])
    return node._replace(names=(name, *node.names[1:]))


def tokens_of(node: Node, outline: Outline) -> range:
    """Return the tokens that a node stands for: a name may have several."""
    if not node.place:
        return range(0)
    token, words = node.place[1], outline.tree.words
    more = node.names[0].count("_") if node.names and node.kind in graph.SORTS else 0
    is_spelt = more and node.names[0].startswith(words[token][:1])
    return range(token, min(len(words), token + 1 + (more if is_spelt else 0)))
