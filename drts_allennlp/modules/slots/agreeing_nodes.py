"""Makes the nodes of a passage agree with its syntax."""

from collections.abc import Iterator, Sequence

import numpy as np

from drts_allennlp.corpora.syntax import DOER
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, MODAL_CONNECTORS
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.agreeing_names import names
from drts_allennlp.modules.slots.choices import DEFAULT_CONCEPT, Candidates, Choices
from drts_allennlp.modules.slots.nodes import Slots
from drts_allennlp.modules.slots.writing import Node
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.senses import lemmas_by_pos

_NO_VERBS = ("NOUN", "PROPN", "PRON", "NUM")
# Tags are wrong now and then, so a slot keeps a sense of another part of speech if it is this sure.
_SURE = 0.97


class NodeAgreement:
    """A verb has a verb's sense, and each argument, name and member of a list has a concept.

    A phrase is said once, and a relative pronoun says nothing. A name brings no modal.

    Args:
        scores: The last pass over a batch.
        word_slot: The number of a word's own slot.
        choices: The labels.
    """

    def __init__(self, scores: Slots, word_slot: int, choices: Choices) -> None:
        self._slots, self._word_slot, self._choices = scores.unspelt.size(2), word_slot, choices
        self._spelt = scores.spelt.cpu().numpy()
        self._unspelt = scores.unspelt[:, :, word_slot, 1:].cpu().numpy()

    def __call__(
        self, row: int, nodes: Sequence[Node], passage: Passage, candidates: Candidates
    ) -> list[Node]:
        """Return one row's nodes, with what the syntax asks for and without what it forbids."""
        by_slot = {node.slot: node for node in nodes if node.likelihood or len(nodes) > 1}
        sentences = zip(passage.boundaries, passage.tokens, passage.dependencies, strict=False)
        for boundary, tokens, tree in sentences:
            self._sentence(by_slot, row, boundary + 1, tree, candidates)
            for name in names(tokens, tree):
                above = tree.heads[tree.owners[name[0]]]
                if above is None or tree.tags[above] != "PROPN":  # Else it may be part of that.
                    self._name(by_slot, row, [boundary + 1 + token for token in name], candidates)
        return [by_slot[slot] for slot in sorted(by_slot)] or list(nodes)

    def _sentence(
        self, nodes: dict[int, Node], row: int, first: int, tree: Dependencies, offers: Candidates
    ) -> None:
        covered: set[int] = set()  # by a phrase
        arguments = tree.arguments
        for token, tag in enumerate(tree.tags):
            position = first + token
            if tag == "PROPN":
                for own in self._filled_slots(nodes, position):
                    if nodes[own].label in MODAL_CONNECTORS:
                        del nodes[own]
            node = nodes.get(slot := position * self._slots + self._word_slot)
            is_spelt = node is not None and node.label not in self._choices.node_numbers
            is_mistaken = token in arguments and tag in _NO_VERBS and node and _pos(node) == "v"
            is_relative = tag == "PRON" and tree.antecedent(token) != token
            if (token in covered and is_spelt) or is_relative or is_mistaken:
                for taken in self._concept_slots(nodes, position):
                    del nodes[taken]
                continue
            wanted = ""
            if token in tree.participants and token not in covered:
                wanted = "" if node and _may_stay(node, is_spelt, tree, token) else "v"
            elif node and _is_false_verb(node, tree, token):
                wanted = "nar" if tree.owners[token] == token else ""
                del nodes[slot]
            if wanted and (best := self._best(row, position, offers, wanted)):
                node = nodes[slot] = best
            covered.update(range(token, token + node.length) if node and node.length > 1 else ())

        said = {
            tree.owners[slot // self._slots - first]
            for slot, node in nodes.items()
            if node.label not in CONNECTORS and 0 <= slot // self._slots - first < len(tree.tags)
            if tree.relations[slot // self._slots - first] not in ("cc", "punct", "case")
        }
        said |= {tree.owners[token] for token in covered} | covered
        for argument in arguments:
            for member in tree.members(argument):
                parts = "" if tree.tags[member] == "PROPN" else "na"
                if member not in said and (
                    best := self._best(row, first + member, offers, parts, True)
                ):
                    nodes[best.slot] = best
            if (
                argument in tree.lists
                and group_of(nodes, self._slots, first, tree, argument) is None
            ):
                slot = (first + _joint(tree, argument)) * self._slots + self._word_slot
                nodes.setdefault(slot, Node(DEFAULT_CONCEPT, slot, 1, 1.0))

    def _name(self, nodes: dict[int, Node], row: int, name: list[int], offers: Candidates) -> None:
        """Give a name a concept if it has none at its positions, nor a phrase over them."""
        is_covered = any(0 < name[0] - n.slot // self._slots < n.length for n in nodes.values())
        if not (is_covered or any(self._concept_slots(nodes, position) for position in name)):
            options = (self._best(row, position, offers, "", True) for position in name)
            best = max(filter(None, options), key=lambda node: node.likelihood)
            nodes[best.slot] = best

    def _filled_slots(self, nodes: dict[int, Node], position: int) -> list[int]:
        slots = range(position * self._slots, (position + 1) * self._slots)
        return [slot for slot in slots if slot in nodes]

    def _concept_slots(self, nodes: dict[int, Node], position: int) -> list[int]:
        slots = self._filled_slots(nodes, position)
        return [slot for slot in slots if nodes[slot].label not in CONNECTORS]

    def _best(
        self, row: int, position: int, offers: Candidates, parts: str, unspelt: bool = False
    ) -> Node | None:
        """A token's likeliest sense of these parts of speech, or perhaps an unspelt concept."""
        slot, offer = position * self._slots + self._word_slot, offers[position]
        options = [
            (float(score), label, number)
            for number, (label, score) in enumerate(
                zip(offer.concepts(), self._spelt[row, position], strict=False)
            )
            if label[-4] in parts
        ]
        if unspelt:
            scores = self._unspelt[row, position]
            options.append((float(scores.max()), self._choices.nodes[scores.argmax()], -1))
        if not options:
            return None
        score, label, number = max(options)
        length = 1 if number < 0 else offer.candidate(number)[1]
        return Node(label, slot, length, float(np.exp(score)))


def group_of(
    nodes: dict[int, Node], slots: int, first: int, tree: Dependencies, leader: int
) -> int | None:
    """Return the slot of the node that stands for a list as a whole, if there is one.

    That is at its conjunction, or with "or" also before its first member.
    """
    places = list(_group_tokens(tree, leader))
    for token in places:
        for slot in range((first + token) * slots, (first + token + 1) * slots):
            if slot in nodes and nodes[slot].label == DEFAULT_CONCEPT:
                return slot
    return None


def _group_tokens(tree: Dependencies, leader: int) -> Iterator[int]:
    members = tree.lists[leader]
    start = tree.extents[leader][0]
    if tree.is_disjunct(members[-1]) and (tree.tags[leader] != "PRON" or start < leader):
        yield from (t for t in range(start, min(start + 2, leader + 1)) if tree.tags[t] != "PRON")
    yield _joint(tree, leader)


def _joint(tree: Dependencies, leader: int) -> int:
    """The last conjunction of a list, or else the token before its last member."""
    members = tree.lists[leader]
    conjunctions = [word for member in members[1:] for word in tree.dependents(member, "cc")]
    return max(conjunctions, default=tree.extents[members[-1]][0])


def _may_stay(node: Node, is_spelt: bool, tree: Dependencies, verb: int) -> bool:
    """A participle may be an adjective, and a verb without arguments may be tagged wrongly."""
    arcs = tree.participants[verb]
    word, has_doer = tree.words[verb], any(arc.label == DOER for arc in arcs)
    is_base = word in lemmas_by_pos(word).get("v", ())
    is_active = tree.dependents(verb, "obj") or (has_doer and not word.endswith("ing"))
    is_participle = _pos(node) == "a" and not is_base and not is_active
    is_sure = is_spelt and node.likelihood > _SURE and not arcs
    return _pos(node) == "v" or is_participle or is_sure


def _is_false_verb(node: Node, tree: Dependencies, token: int) -> bool:
    """A noun's tag is doubted if the word has a subject or an object, and no copula."""
    is_noun = tree.tags[token] in _NO_VERBS and _pos(node) == "v" and node.likelihood < _SURE
    is_verbal = tree.dependents(token, "nsubj", "obj", "aux") and not tree.dependents(token, "cop")
    return is_noun and not is_verbal


def _pos(node: Node) -> str:
    return node.label[-4]
