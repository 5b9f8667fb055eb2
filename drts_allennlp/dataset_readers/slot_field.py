"""The field for a document whose training target is a `SlotGraph`, and the labels of its nodes."""

import json
from collections.abc import Iterator, Sequence

from drts_allennlp.corpora import Document, Sentences
from drts_allennlp.dataset_readers.document_field import DocumentField
from drts_allennlp.grammar import Relation
from drts_allennlp.grammar.slots import Node, SlotGraph, graph, to_slot_graph
from drts_allennlp.grammar.spellings import SPELLINGS, spelling_of
from drts_allennlp.grammar.stages import Place
from drts_allennlp.meaning import to_symbol
from drts_allennlp.meaning.grounding import anchor
from drts_allennlp.text.senses import base_form

NODE_LABELS, ROLE_LABELS = "slot_labels", "slot_role_labels"

# A node's kind, and then each of its names, as a string or as the index of a spelling rule.
Label = tuple[str | int, ...]
BASE_FORM = -1  # the spelling by WordNet's lemma, which does not depend on a lemmatizer's guess
_PARTS_OF_SPEECH = {"E": "v", "X": "n"}


def label_of(node: Node, tokens: Sentences, lemmas: Sentences) -> Label:
    """Return the class label that the slot decoder must predict for a node of a gold graph.

    The label is the node's kind followed by its names, such as a concept. A name that can be copied
    from the node's token, like ``dog`` from "dogs", is replaced by the index of the copying rule,
    so that many words share one label. ``tokens`` and ``lemmas`` cover all sentences.
    """
    if node.place is None or (node.kind in graph.SORTS and len(node.names) > 1):
        return node.kind, *node.names
    words = (tokens[node.place[0]], lemmas[node.place[0]], node.place[1])
    return node.kind, *(_spelling(node.kind, name, *words) for name in node.names)


def node_of(label: Label, place: Place, tokens: Sentences, lemmas: Sentences) -> Node:
    """Return the graph node for a label predicted at ``place``. This reverses `label_of`.

    An integer in the label is a rule that copies a name from the token, such as its lemma.
    ``place`` is (sentence, token), and may be `None` only if the label has no such rule.
    """
    kind = str(label[0])

    def name(code: str | int) -> str:
        if isinstance(code, str):
            return code
        assert place is not None
        sentence, position = (tokens[place[0]], lemmas[place[0]]), place[1]
        if code == BASE_FORM:
            lemma = sentence[1][position]
            return to_symbol(
                base_form(sentence[0][position], lemma, _PARTS_OF_SPEECH[kind]) or lemma
            )
        return SPELLINGS[code].spell(*sentence, position).name

    return Node(place, kind, tuple(map(name, label[1:])), BASE_FORM in label)


def _spelling(
    kind: str, name: str, tokens: Sequence[str], lemmas: Sequence[str], position: int
) -> str | int:
    token, pos = tokens[position], _PARTS_OF_SPEECH.get(kind)
    is_name = pos == "n" and token[0].isupper() and name == token.lower()
    if pos and not is_name and base_form(token, lemmas[position], pos) == name:
        return BASE_FORM
    relation = Relation(name, 1 if kind in graph.SORTS else 2, kind == graph.SEGMENTS)
    spelling = spelling_of(relation, tokens, lemmas, position)
    return name if spelling is None else spelling


class SlotField(DocumentField):
    """A `DocumentField` whose target is the gold tree as a graph of nodes anchored to tokens.

    The slot decoder is trained on this `SlotGraph`.
    """

    __slots__ = ()

    def __len__(self) -> int:
        """Return the length for sorting batches: tokens, plus the target's nodes if known."""
        return self.document.token_count + (len(self._target.nodes) if self._target else 0)

    def _make_target(self, document: Document) -> SlotGraph | None:
        words = document.words
        return to_slot_graph(anchor(document.tree, words), words) if document.tree else None

    def _decoder_labels(self) -> Iterator[tuple[str, str]]:
        words = (self._plain().sentences, self._prepared.lemmas or ())
        for node in self._target.nodes[1:]:
            yield NODE_LABELS, json.dumps(label_of(node, *words))
        yield from ((ROLE_LABELS, r.name) for r in self._target.roles if isinstance(r.name, str))
