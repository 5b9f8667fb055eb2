"""Flattens a tree of any notation into atoms, each with the logical scopes around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from drts_allennlp.analysis.drs import Operator
from drts_allennlp.english import verbs
from drts_allennlp.english.determiners import FREE_CHOICE, UNIVERSAL_WORD
from drts_allennlp.english.function_words import CONDITIONALS
from drts_allennlp.english.negation import negative_words
from drts_allennlp.meaning import Atom, Box, Drs, Scope, Term, Variable
from drts_allennlp.meaning.dialects import EQUAL, concept_of, copulas, is_equation, role_of
from drts_allennlp.meaning.grounding.operators import ScopeAnchors
from drts_allennlp.meaning.grounding.words import Words, describes
from drts_allennlp.syntax.outline import Outline

_MODALS = {"POS": Operator.POSSIBLY, "NEC": Operator.NECESSARILY}


@dataclass(frozen=True, eq=False, slots=True)
class Context:
    """The position of a DRS box: the logical operator over it, and the context outside that.

    The consequent (`THEN`) of an implication is nested in its antecedent (`IF`), and each disjunct
    (`EITHER`) in its disjunction (`OR`).

    Attributes:
        operator: The operator. The outermost context has none.
        outer: The enclosing context.
        proposition: For an embedded proposition (`CONTENT`), the variable that labels its box.
        is_marked: For a `THEN`, whether it comes from an "if" rather than an "every". For a
            `NECESSARILY`, whether it is the GMB's way to write "will".
    """

    operator: Operator | None = None
    outer: "Context | None" = None
    proposition: Term | None = None
    is_marked: bool = False

    def around(self) -> list["Context"]:
        """Return this context and the contexts that enclose it, innermost first, without the top.

        An implication or a disjunction appears once: a consequent (`THEN`) is listed without its
        antecedent (`IF`), and a disjunct (`EITHER`) without its `OR`.
        """
        contexts, context = [], self
        while context.outer:
            contexts.append(context)
            is_second = context.operator in (Operator.THEN, Operator.EITHER)
            context = (context.outer.outer if is_second else None) or context.outer
        return contexts

    def is_within(self, proposition: Term) -> bool:
        """Return whether this context is inside the box with the label ``proposition``."""
        return any(context.proposition == proposition for context in self.around())


class Contexts:
    """The atoms of a DRS tree, each paired with the `Context` of operators that enclose it.

    ``words`` has the tokens and lemmas of each sentence, and ``outlines`` has their syntactic
    analyses, or is empty.

    Discourse segments are merged. The nested negations that SBN uses for "every" and "or" become an
    implication and a disjunction. A disjunction of nouns ("tea or milk") gets no scope, since its
    equations express it. The proposition that GMB 1.0.0 uses for "be" becomes an event or a state,
    as in the other notations.

    Attributes:
        atoms: Each atom with its context. Every atom has a sentence number.
        choices: The referents that stand for a disjunction of nouns.
    """

    def __init__(self, tree: Box, words: Sequence[Words], outlines: Sequence[Outline]) -> None:
        self._words, self._outlines, self._copulas = words, outlines, copulas(tree)
        self.atoms: list[tuple[Atom, Context]] = []
        self.choices: set[Term] = set()
        self._add(tree, Context(), 0)

    def _add(self, box: Box, context: Context, sentence: int, skip: Scope | None = None) -> None:
        sentence = sentence if box.sentence is None else box.sentence
        sentence = min(sentence, max(len(self._words) - 1, 0))
        # Skip repeats: saved output has only one token span for an atom that a box repeats.
        for atom in dict.fromkeys(box.atoms) if isinstance(box, Drs) else ():
            is_placed = atom.sentence is not None and atom.sentence < len(self._words)
            placed = atom if is_placed else replace(atom, sentence=sentence, tokens=())
            self.atoms.append((placed, context))
        for scope in box.scopes:
            if scope is not skip:
                self._scope(scope, context, sentence)

    def _scope(self, scope: Scope, outer: Context, sentence: int) -> None:
        kind, box = scope.kind, scope.boxes[0]
        words = self._words[sentence].tokens if self._words else []
        if kind == "K":
            self._add(box, outer, sentence)
        elif scope.label in self._copulas:
            self._copula(scope, outer, sentence)
        elif kind == "P":
            self._add(box, Context(Operator.CONTENT, outer, scope.label), sentence)  # type: ignore[arg-type]
        elif kind in _MODALS:
            is_will = kind == "NEC" and not verbs.FUTURE.isdisjoint(words)
            self._add(box, Context(_MODALS[kind], outer, is_marked=is_will), sentence)
        elif kind == "OR":
            self._choice(scope.boxes, outer, sentence)
        elif kind != "NOT":
            is_sbn = any(concept_of(atom).pos for atom in box.atoms)
            is_if = kind == "IMP" and (is_sbn or not CONDITIONALS.isdisjoint(words))
            self._add(box, first := Context(Operator.IF, outer), sentence)
            self._add(scope.boxes[1], Context(Operator.THEN, first, is_marked=is_if), sentence)
        else:
            self._negation(box, outer, sentence, words)

    def _negation(self, box: Box, outer: Context, sentence: int, words: Sequence[str]) -> None:
        """Add a negated box as a real negation, or as SBN's encoding of "or" or "every".

        SBN writes both of these words as negations nested in a negation.
        """
        negations = [scope for scope in box.scopes if scope.kind == "NOT"]
        inner = (
            []
            if self._is_denied(box)
            else [s for s in negations if not self._is_denied(s.boxes[0])]
        )
        has_event = any(
            getattr(atom.arguments[0], "sort", "") == "E" and len(atom.arguments) == 1
            for atom in box.atoms
        )
        if len(inner) == len(box.scopes) > 1 and (
            not box.atoms or ("or" in words and not has_event)
        ):
            self._add(replace(box, scopes=()), outer, sentence)
            self._choice([scope.boxes[0] for scope in inner], outer, sentence)
        elif inner and _is_universal(box, inner[-1].boxes[0], words):
            self._add(box, first := Context(Operator.IF, outer), sentence, inner[-1])
            self._add(inner[-1].boxes[0], Context(Operator.THEN, first), sentence)
        else:
            self._add(box, Context(Operator.NOT, outer), sentence)

    def _is_denied(self, box: Box) -> bool:
        """Whether the syntax shows that a word of the box is negated directly, as by "not".

        The negation around such a box is real, and not part of SBN's encoding of "every" or "or".
        """
        concepts = (a for a in box.atoms if self._outlines and a.tokens and len(a.arguments) == 1)
        return any(self._outlines[a.sentence or 0].is_denied(a.tokens[0]) for a in concepts)

    def _choice(self, sides: Sequence[Box], outer: Context, sentence: int) -> None:
        first, second = (
            {a.arguments[1] for b in side.boxes() for a in b.atoms if is_equation(a)}
            for side in (sides[0], sides[-1])
        )
        chosen = {term for term in first & second if getattr(term, "sort", "") == "X"}
        self.choices |= chosen
        choice = Context(Operator.OR, outer)
        for side in sides:
            self._add(side, outer if chosen else Context(Operator.EITHER, choice), sentence)

    def _copula(self, scope: Scope, outer: Context, sentence: int) -> None:
        """Convert a copula ("be") from a proposition, as GMB 1.0.0 has it, to an event or state.

        The proposition's box equates the subject with something ("is a doctor"), locates it ("is in
        Oslo") or describes it ("is ill"). The subject becomes the ``Theme`` of the event or state.
        """
        start, box, state = len(self.atoms), scope.boxes[0], scope.label
        assert isinstance(state, Variable)
        self._add(box, outer, sentence)
        added = self.atoms[start:]
        equations = [p for p in added if role_of(p[0]) == EQUAL and not describes(p[0])]
        concepts = [pair for pair in added if len(pair[0].arguments) == 1]
        if not added:
            return
        first, context = (equations or concepts or added)[0]
        subject, sentence = first.arguments[0], first.sentence or 0
        if getattr(subject, "sort", "") == "E" or (describes(first) and first.arguments[1:]):
            return
        if len(first.arguments) == 1:  # As in "is ill": the concept moves to the state.
            self.atoms[start:] = _with_subject(added, subject, state)
        else:
            token = ScopeAnchors(self._words[sentence]).copula(box) if self._words else None
            be = Atom("be", (state,), sentence, () if token is None else (token,))
            role = "Co-Theme" if equations else first.relation
            self.atoms[start:] = [pair for pair in added if pair[0] is not first]
            self.atoms.append((be, context))
            self.atoms.append((Atom(role, (state, first.arguments[1]), sentence), context))
        self.atoms.append((Atom("Theme", (state, subject), sentence), context))


def _with_subject(
    atoms: Sequence[tuple[Atom, Context]], old: Term, new: Term
) -> Iterator[tuple[Atom, Context]]:
    for atom, context in atoms:
        is_about_old = atom.arguments[0] == old
        yield replace(atom, arguments=(new, *atom.arguments[1:])) if is_about_old else atom, context


def _is_universal(outer: Box, inner: Box, words: Sequence[str]) -> bool:
    """Whether two nested negations are SBN's encoding of "every", not negations in the text."""
    if not inner.atoms and len(inner.scopes) > 1:  # the encoding of "or"
        return False
    is_empty = all(getattr(atom.arguments[0], "sort", "") == "T" for atom in outer.atoms)
    if is_empty and any(scope.kind == "NOT" for scope in inner.scopes):  # as in "not every"
        return False
    marks = (
        w == "always" or UNIVERSAL_WORD.fullmatch(w) or FREE_CHOICE.fullmatch(w) for w in words
    )
    return any(marks) or not negative_words(words)
