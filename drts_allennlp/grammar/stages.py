"""Converts between a tree and its three action sequences: skeleton, relations and arguments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from drts_allennlp.meaning import Atom, Box, Scope, Term, TreeError, Variable, Violation, renumber
from drts_allennlp.meaning.building import BOX_TYPES, TreeBuilder
from drts_allennlp.meaning.tree import OPERATORS, PROPOSITION, SEGMENT, traverse

CLOSE = ")"
# Stage 1 opens `P` and `K` without a number: labels are numbered in order of opening.
SKELETON_ACTIONS = (CLOSE, "DRS", "SDRS", PROPOSITION, SEGMENT, *OPERATORS)


class Relation(NamedTuple):
    """An action of stage 2: a relation's name, its arity, and whether it joins two segments."""

    name: str
    arity: int
    discourse: bool = False

    def __str__(self) -> str:
        return f"{self.name}/{SEGMENT if self.discourse else self.arity}"

    @classmethod
    def read(cls, label: str) -> "Relation":
        """Parse a label such as ``Agent/2``, which is the format that ``str`` writes."""
        name, _, suffix = label.rpartition("/")
        return cls(name, 2, True) if suffix == SEGMENT else cls(name, int(suffix))


END_OF_BOX = Relation(CLOSE, 0)

Place = tuple[int, int] | None  # a sentence and a token in it


class Frame(NamedTuple):
    """What stage 1 determines about a box: whether it is an SDRS, and the labels of its scopes."""

    segmented: bool
    scopes: list[str | Variable]

    @property
    def segments(self) -> list[Variable]:
        """The labels of its segments, in order."""
        return [s for s in self.scopes if isinstance(s, Variable) and s.sort == SEGMENT]


@dataclass(frozen=True, slots=True)
class Stages:
    """The three stages of one tree. During decoding, the stages not yet decoded are empty.

    Attributes:
        skeleton: Stage 1: the actions that open and close boxes and scopes.
        alignments: The sentence index of each box in order of opening, if known.
        relations: Stage 2: the relations of each box.
        arguments: Stage 3: the arguments of each atom, in the order of ``relations``. In a
            discourse relation, ``K2`` is the second segment of the relation's own SDRS.
        failure: The error, if the output of unconstrained decoding cannot be split into stages.
        box_anchors: The token of each box, if the tree is anchored.
        anchors: The token of each atom, if the tree is anchored.
        likelihoods: For each stage that was decoded, the probability of each of its choices.
    """

    skeleton: tuple[str, ...] = ()
    alignments: tuple[int | None, ...] = ()
    relations: tuple[tuple[Relation, ...], ...] = ()
    arguments: tuple[tuple[Term, ...], ...] = ()
    failure: Violation | None = None
    box_anchors: tuple[Place, ...] = ()
    anchors: tuple[Place, ...] = ()
    likelihoods: tuple[Sequence[float], ...] = field(default=(), compare=False)

    @property
    def presupposition_box(self) -> int | None:
        """The number of the box in which GMB 1.0.0 gathers all presuppositions, if there is one."""
        return 1 if self.skeleton[:3] == ("SDRS", SEGMENT, "DRS") else None


def skeleton_of(tree: Box) -> tuple[str, ...]:
    """Return a tree's skeleton: the brackets of its boxes and scopes, without any atoms."""
    nodes = traverse(tree)
    return tuple(node.kind if node else CLOSE for node in nodes if not isinstance(node, Atom))


def decompose(tree: Box) -> Stages:
    """Split a well-formed tree into its stages. Only the numbering of the variables is lost.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> stages = decompose(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))
        >>> stages.skeleton
        ('DRS', 'NOT', 'DRS', ')', ')', ')')
        >>> print(assemble(stages))
        DRS( NOT( DRS( rain( E1 ) ) ) )
    """
    tree = renumber(tree)
    boxes = list(tree.boxes())
    relations = tuple(
        tuple(
            Relation(atom.relation, len(atom.arguments), box.kind == "SDRS") for atom in box.atoms
        )
        for box in boxes
    )
    arguments = []
    for box in boxes:
        local = _local_names(box.scopes)
        arguments += [tuple(local.get(term, term) for term in atom.arguments) for atom in box.atoms]
    alignments = tuple(box.sentence for box in boxes)
    heads = tuple(None if box.token is None else (box.sentence or 0, box.token) for box in boxes)
    anchors = tuple(
        (atom.sentence or 0, atom.tokens[0]) if atom.tokens else None
        for box in boxes
        for atom in box.atoms
    )
    return Stages(skeleton_of(tree), alignments, relations, tuple(arguments), None, heads, anchors)


def _local_names(scopes: tuple[Scope, ...]) -> dict[object, Term]:
    segments = [scope.label for scope in scopes if scope.kind == SEGMENT]
    return {label: Variable(SEGMENT, place) for place, label in enumerate(segments, 1)}


def labelled(skeleton: tuple[str, ...]) -> Iterator[str | Variable]:
    """Yield a skeleton's actions, numbering its propositions (``P``) and segments (``K``).

    The first ``P`` becomes the variable ``P1``, the second ``P2``, and so on.
    """
    opened: Counter[str] = Counter()
    for action in skeleton:
        opened[action] += 1
        yield Variable(action, opened[action]) if action in (PROPOSITION, SEGMENT) else action


def frames(skeleton: tuple[str, ...]) -> list[Frame]:
    """Return the boxes of a skeleton, in order of opening."""
    boxes: list[Frame] = []
    path: list[Frame | None] = [None]
    for action in labelled(skeleton):
        if action == CLOSE:
            path = path[:-1] or [None]
        elif action in BOX_TYPES:
            boxes.append(Frame(action == "SDRS", []))
            path.append(boxes[-1])
        else:
            if path[-1] is not None:
                path[-1].scopes.append(action)
            path.append(None)
    return boxes


def box_spans(skeleton: tuple[str, ...]) -> list[tuple[int, int]]:
    """Return the positions at which each box opens and closes, in order of opening."""
    ends: dict[int, int] = {}
    path: list[int] = []
    for position, action in enumerate(skeleton):
        if action != CLOSE:
            path.append(position)
        elif path:
            ends[path.pop()] = position
    starts = [position for position, action in enumerate(skeleton) if action in BOX_TYPES]
    return [(start, ends.get(start, start)) for start in starts]


def assemble(stages: Stages) -> Box:
    """Build a tree from its three stages. Raise a `TreeError` if the skeleton is not a tree."""
    if stages.failure:
        raise TreeError([stages.failure])
    builder = TreeBuilder()
    boxes = zip(frames(stages.skeleton), stages.relations, strict=True)
    alignments, arguments = iter(stages.alignments), iter(stages.arguments)
    anchors = iter(stages.anchors)
    for action in labelled(stages.skeleton):
        if action == CLOSE:
            builder.close()
        elif isinstance(action, str) and action in BOX_TYPES:
            builder.open_box(action, next(alignments, None))
            frame, relations = next(boxes)
            for relation in relations:
                terms = tuple(_global_name(term, frame) for term in next(arguments))
                place = next(anchors, None)
                sentence, tokens = (place[0], place[1:]) if place else (None, ())
                builder.add_atom(Atom(relation.name, terms, sentence, tokens))
        else:
            builder.open_scope(action)
    return builder.finish()


def _global_name(term: Term, frame: Frame) -> Term:
    if not isinstance(term, Variable) or term.sort != SEGMENT:
        return term
    segments = frame.segments
    # Only decoding without constraints names a segment that the box lacks. No segment is K0.
    return segments[term.number - 1] if term.number <= len(segments) else Variable(SEGMENT, 0)
