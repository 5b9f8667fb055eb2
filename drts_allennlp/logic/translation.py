"""Translates the conditions of a normalised DRS into formulas, for proofs and for exports."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from drts_allennlp.analysis import drs
from drts_allennlp.analysis.drs import Condition, NormalisedDrs, Operator, Scope
from drts_allennlp.logic import dates
from drts_allennlp.logic.formulas import (
    TRUE,
    Compare,
    Equal,
    Formula,
    Holds,
    Individual,
    Measure,
    Not,
    Or,
    Rule,
    World,
    all_of,
    exists,
)
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.dialects import PRESENT

_BIND_NOTHING = (Operator.OR, Operator.STATE)
_WORLDS = (Operator.CONTENT, Operator.FRAME, Operator.DOUBT)


class Viewpoint(NamedTuple):
    """The properties of a claim that decide how both the premise and the claim are translated.

    Attributes:
        tense: The claim's tense. A state in another tense may be put in a separate possible world,
            so that "Tom was ill" does not entail "Tom is ill".
        is_state: Whether the claim describes a state.
        familiar: The nouns whose definite phrases are presupposed to exist, or `None` for all
            nouns. "Ann did not see the dog" implies that there is a dog only if "dog" is included.
    """

    tense: str = PRESENT
    is_state: bool = True
    familiar: Container[str] | None = None


@dataclass(eq=False)
class _Box:
    """A DRS scope during translation, with the possible world in which its conditions hold.

    ``parts`` holds nested boxes, finished formulas, and conditions paired with their variables.
    """

    operator: Operator | None
    outer: "_Box | None"
    world: World
    scope: Scope | None = None
    parts: list["_Box | tuple[Condition, tuple[Variable, ...]] | Formula"] = field(
        default_factory=list
    )

    def outwards(self) -> Iterator["_Box"]:
        box: _Box | None = self
        while box:
            yield box
            box = box.outer

    def open(self, operator: Operator, scope: Scope | None = None) -> "_Box":
        self.parts.append(inner := _Box(operator, self, self.world, scope))
        return inner


class Variables:
    """Maps the referent numbers of one text to logical variables, created on first use.

    ``sort`` is the letter of the variables, which keeps a premise's apart from a claim's.
    """

    def __init__(self, sort: str) -> None:
        self._numbers, self._sort = count(1), sort
        self._known: dict[int, Variable] = defaultdict(self.new)

    def new(self) -> Variable:
        """Return a fresh variable, which belongs to no referent."""
        return Variable(self._sort, next(self._numbers))

    def __getitem__(self, referent: int) -> Variable:
        return self._known[referent]


class Translation:
    """The translation of some ``conditions`` into first-order formulas.

    Names and definite phrases project out of negations and modals. Each variable is bound in the
    innermost box that encloses all its uses.

    Attributes:
        free: The variables of the outermost box, which other sentences may share.
    """

    def __init__(
        self, conditions: Iterable[Condition], variables: Variables, viewpoint: Viewpoint
    ) -> None:
        self._variables, self._viewpoint = variables, viewpoint
        self._top, self._binding_boxes = _Box(None, None, None), dict[Variable, _Box]()
        self._of_known_truth: list[_Box] = []
        self._add(conditions, self._top, {})
        for box in list(self._of_known_truth):
            self._assert_outside(box)
        self._universes: dict[_Box, list[Variable]] = defaultdict(list)
        for variable, binder in self._binding_boxes.items():
            self._universes[binder].append(variable)
        self.free = self._universes[self._top]

    def assumed(self) -> Formula:
        """Return the formula to assume when the conditions are a premise.

        It includes the conditions that are only implied, and leaves the ``free`` variables unbound.
        """
        return self._body(self._top, True)

    def goal(self) -> Formula:
        """Return the closed formula to prove when the conditions are a claim."""
        return self._closed(self._top, False)

    def wholes(self) -> Iterator[tuple[drs.Amount, Formula]]:
        """Yield each amount that is presumed to be a total, with a formula that rules out more.

        For "sold exactly five cars", the formula says that the seller sold no larger set of cars.
        """
        inner = (part for part in self._top.parts if isinstance(part, _Box))
        boxes = [self._top, *(box for box in inner if box.operator is Operator.STATE)]
        parts = [(box, *part) for box in boxes for part in box.parts if isinstance(part, tuple)]
        for _, amount, things in parts:
            if isinstance(amount, drs.Amount) and amount.is_whole:
                roles = (terms for _, c, terms in parts if isinstance(c, drs.Predicate))
                events = [terms[0] for terms in roles if terms[1:] == things]
                renamed = {variable: self._variables.new() for variable in (*things, *events)}
                larger = amount._replace(sign=">")
                formulas = (
                    self._atomic(
                        larger if c is amount else c, tuple(map(renamed.get, terms, terms)), box
                    )
                    for box, c, terms in parts
                    if not renamed.keys().isdisjoint(terms)
                )
                yield amount, Not(exists(renamed.values(), all_of(formulas)))

    def _use(self, variable: Variable, box: _Box) -> Variable:
        enclosing = set(self._binding_boxes.get(variable, box).outwards())
        common = next(outer for outer in box.outwards() if outer in enclosing)
        self._binding_boxes[variable] = next(
            b for b in common.outwards() if b.operator not in _BIND_NOTHING
        )
        return variable

    def _add(
        self, conditions: Iterable[Condition], box: _Box, renamed: dict[Variable, Variable]
    ) -> None:
        for condition in conditions:
            if isinstance(condition, Scope):
                self._add_scope(condition, box, renamed)
                continue
            target = self._top if isinstance(condition, drs.Name) else box
            is_implied = target is not box and any(
                b.operator is Operator.IMPLIED for b in box.outwards()
            )
            target = target.open(Operator.IMPLIED) if is_implied else target
            variables = (self._variables[referent] for referent in condition.referents)
            target.parts.append(
                (condition, tuple(self._use(renamed.get(v, v), target) for v in variables))
            )

    def _add_scope(self, scope: Scope, outer: _Box, renamed: dict[Variable, Variable]) -> None:
        operator, label, view = scope.operator, scope.label, self._viewpoint
        if operator is Operator.PRESUPPOSED:
            is_familiar = not label or view.familiar is None or label in view.familiar
            self._add(
                scope.conditions, self._projected(scope, outer) if is_familiar else outer, renamed
            )
            return
        box = outer.open(operator, scope)
        if operator is Operator.CONTENT:
            variable = self._variables[scope.referents[0]]
            box.world = self._use(renamed.get(variable, variable), box)
        elif operator in (Operator.POSSIBLY, Operator.FRAME, Operator.DOUBT):
            box.world = self._use(self._variables.new(), box)
            access = Holds(label or "may", outer.world, (box.world,))
            box.parts.append(access)
        elif operator is Operator.NECESSARILY:
            is_named = outer.world is None or isinstance(outer.world, Individual)
            if is_named:
                box.world = Individual(
                    f"{getattr(outer.world, 'name', '')} {label or 'must'}".strip()
                )
            else:
                box.world = self._use(self._variables.new(), box)
                box.parts.append(Holds(label or "must", outer.world, (box.world,)))
        elif operator is Operator.STATE and outer.world is None and label != view.tense:
            is_denied = any(b.operator is Operator.NOT for b in outer.outwards())
            box.world = Individual(label) if view.is_state or is_denied else None
        if scope.holds is not None and not renamed:
            self._of_known_truth.append(box)
        self._add(scope.conditions, box.open(Operator.NOT) if label == "against" else box, renamed)

    def _projected(self, scope: Scope, box: _Box) -> _Box:
        """Return the outer box into which the presupposition ``scope``, found in ``box``, moves.

        A definite description moves to the nearest enclosing clause that is not known to be true or
        false, such as reported speech, or else to the top box. The conditions of a pronoun or a
        gender always move to the top box.
        """
        if (
            not scope.label
            and len({r for c in drs.walk(scope.conditions) for r in c.referents}) == 1
        ):
            return self._top
        worlds = (
            b for b in box.outwards() if b.operator in _WORLDS and b.scope and b.scope.holds is None
        )
        return next(worlds, self._top)

    def _assert_outside(self, box: _Box) -> None:
        """Copy the conditions of an embedded box whose truth is known to an outer, asserted box.

        So "managed to leave" implies "left", and "all the guests" implies that there is a guest.
        The copy is negated if the box is known to be false, as in "failed to leave".
        """
        scope, path = box.scope, list(box.outwards())[::-1]
        assert scope
        target = self._top
        for outer in path[1:-1]:  # Only a universal keeps its contents asserted.
            if outer.operator not in (Operator.IF, Operator.THEN, Operator.STATE):
                break
            target = outer if outer.operator is Operator.THEN else target
        conditions = scope.conditions[:-1] if scope.operator is Operator.IF else scope.conditions
        used = {
            self._variables[r] for c in drs.walk(conditions) for r in c.referents
        } & self._binding_boxes.keys()
        local = {variable for variable in used if box in self._binding_boxes[variable].outwards()}
        is_accessible = all(
            self._binding_boxes[variable] in target.outwards() for variable in used - local
        )
        is_instance = scope.operator is Operator.IF
        if is_accessible and (not is_instance or (scope.holds and box.outer is self._top)):
            inner = target.open(Operator.IMPLIED)
            renamed = {
                variable: self._variables.new() for variable in (*local, self._variables.new())
            }
            self._add(conditions, inner if scope.holds else inner.open(Operator.NOT), renamed)

    def _closed(self, box: _Box, is_assumed: bool) -> Formula:
        return exists(self._universes[box], self._body(box, is_assumed))

    def _body(self, box: _Box, is_assumed: bool) -> Formula:
        """Return the conjunction of a box's parts, without quantifying the box's variables.

        ``is_assumed`` is true for a premise and false for a goal, and flips under each negation.
        Conditions in an ``IMPLIED`` scope are included only while it is true.
        """
        return all_of(self._part(part, box, is_assumed) for part in box.parts)

    def _part(self, part: "_Box | tuple | Formula", box: _Box, is_assumed: bool) -> Formula:
        if isinstance(part, tuple):
            return self._atomic(part[0], part[1], box, is_assumed)
        if not isinstance(part, _Box):  # the access to the box's world
            is_met = box.operator is Operator.DOUBT and not is_assumed and box.outer
            return Or((part, Equal(box.world, box.outer.world))) if is_met and box.outer else part
        match part.operator:
            case Operator.IMPLIED:
                return self._closed(part, True) if is_assumed else TRUE
            case Operator.NOT:
                return Not(self._closed(part, not is_assumed))
            case Operator.OR:
                return Or(tuple(self._part(side, part, is_assumed) for side in part.parts))
            case Operator.IF:
                thens = [
                    p for p in part.parts if isinstance(p, _Box) and p.operator is Operator.THEN
                ]
                antecedent = (
                    self._part(p, part, not is_assumed) for p in part.parts if p not in thens
                )
                return Rule(
                    tuple(self._universes[part]),
                    all_of(antecedent),
                    self._closed(thens[0], is_assumed),
                )
        return self._closed(part, is_assumed)

    def _atomic(
        self, condition: Condition, terms: tuple[Variable, ...], box: _Box, is_assumed: bool = False
    ) -> Formula:
        match condition:
            case drs.Name(words):
                return Equal(terms[0], name_term(words))
            case drs.Equation():  # A reported identity must not hold in the actual world.
                is_outer = all(
                    self._binding_boxes.get(term, box).world != box.world for term in terms
                )
                return Holds("is", box.world, terms) if is_outer else Equal(*terms)
            case drs.Date(preposition, _, value):
                return all_of(dates.bounds(terms[0], preposition, value))
            case drs.Comparison(sign, _, adjective):
                return Compare(
                    sign, *(Measure(str(adjective), (box.world, term)) for term in terms)
                )
            case drs.Amount("about" | "nearly" as sign, _, size, dimension):
                rough = Compare("=", Measure(f"{dimension} {sign}", terms), size)
                exact = Compare("=", Measure(dimension, terms), size)
                return Or((rough, exact)) if sign == "about" and not is_assumed else rough
            case drs.Amount(sign, _, size, dimension):
                return Compare(sign, Measure(dimension, terms), size)
        assert isinstance(condition, drs.Predicate)
        return Holds(condition.name, box.world, terms)


def name_term(words: tuple[str, ...]) -> Individual:
    """Return the individual for a name. The same name gives the same individual in every text."""
    return Individual(f"named {' '.join(words)}")


def document_formula(meaning: NormalisedDrs) -> Formula:
    """Return the formula that the prover assumes for a text, without any axioms."""
    variables = Variables("X")
    parts = [Translation(s.statement.conditions, variables, Viewpoint()) for s in meaning.sentences]
    free = dict.fromkeys(variable for part in parts for variable in part.free)
    return exists(free, all_of(part.assumed() for part in parts))
