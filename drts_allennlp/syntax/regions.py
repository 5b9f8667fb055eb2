"""Derives the logical scopes of a sentence from its syntax, and assigns each token to a scope."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from drts_allennlp.english import verbs
from drts_allennlp.english.function_words import BEFORE_NO_CONDITION, CONTRASTING, SOURCE
from drts_allennlp.english.negation import NOT as NOT_WORDS
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.syntax.operators import NOT, operators_of, scope_start
from drts_allennlp.syntax.predicates import form

# The kinds of region, beside those of the operators. CONTENT is a complement clause. A consequent
# (THEN) is nested in its condition (IF), a universal's body (EACH) in its restrictor (ALL), and
# each alternative (EITHER) in its disjunction (OR).
CONTENT, IF, THEN, EACH, OR, EITHER = "P", "IF", "THEN", "EACH", "OR", "EITHER"
_CLAUSES = ("advcl", "conj", "parataxis", "list", "discourse", "vocative")


@dataclass(frozen=True, slots=True, eq=False)
class Region:
    """One scope of a sentence, which corresponds to a DRS box.

    Attributes:
        kind: The type of scope. It is empty for the sentence's `ROOT`.
        word: The token that opens the scope. For a `CONTENT`, this is the word that takes the
            clause as its complement.
        head: The head of the clause or phrase that the scope belongs to.
        outer: The enclosing region.
    """

    kind: str = ""
    word: int = -1
    head: int = -1
    outer: "Region | None" = None

    def outwards(self) -> Iterator["Region"]:
        """Yield this scope and those around it, innermost first, except the outermost scope."""
        region = self
        while region.outer:
            yield region
            region = region.outer

    def within_content(self) -> Iterator["Region"]:
        """Yield this scope and the scopes around it, up to the nearest complement clause.

        The scope of that clause (a `CONTENT`, as after "said that") and the `ROOT` are not
        included.
        """
        for region in self.outwards():
            if region.kind == CONTENT:
                return
            yield region


ROOT = Region()


class _Task(NamedTuple):
    """A queue entry: a token whose subtree has yet to be assigned to scopes.

    ``region`` is the scope that the token is assigned to. ``reach`` is the innermost scope that it
    may also be read in: the subject of "Ann did not go" is outside the negation, but may be inside.
    ``free`` is the scope for any clause below the token that escapes the current negation.
    """

    token: int
    region: Region
    reach: Region
    free: Region


class Regions:
    """The nested scopes of a sentence, and the scope of each token.

    A negation or a modal has scope over its own clause and over the verbs that share its auxiliary.
    A clause with its own subject or tense stays outside, unless it is the complement of the verb or
    restricts an indefinite noun.

    Args:
        tree: The sentence's dependency tree.
        modals: Additional tokens that introduce a ``POS`` or a ``NEC``.

    Attributes:
        at: The region of each token. A token before a negation, such as a subject, is outside the
            negation.
        reach: The innermost region that each token may be in.
        around: Maps the first conjunct of each noun coordination with "or" to the region that
            contains the coordination.
        sides: The alternatives of each `OR`, in order.
        all: Every region, each listed after its enclosing region.
    """

    def __init__(self, tree: Dependencies, modals: Mapping[int, str] | None = None) -> None:
        self._tree = tree
        self.at, self.reach = [ROOT] * len(tree.words), [ROOT] * len(tree.words)
        self.around: dict[int, Region] = {}
        self.all: list[Region] = []
        self.sides: dict[Region, list[Region]] = defaultdict(list)
        self._operators = operators_of(tree, modals or {})
        self._restrictors: dict[int, Region] = {}
        tasks = [_Task(root, ROOT, ROOT, ROOT) for root in tree.children[None]]
        for task in tasks:
            is_clause = tree.is_clause(task.token) or task.token in self._operators
            tasks += self._clause(*task) if is_clause else self._phrase(*task)

    def _open(self, kind: str, word: int, head: int, outer: Region) -> Region:
        self.all.append(Region(kind, word, head, outer))
        if kind == EITHER:
            self.sides[outer].append(self.all[-1])
        return self.all[-1]

    def _phrase(self, token: int, region: Region, reach: Region, free: Region) -> Iterator[_Task]:
        tree = self._tree
        if token in self._restrictors:
            region = reach = free = self._restrictors[token]
        elif free is not reach and self._is_presupposed(token):
            region = reach = free
        members = tree.lists.get(token, [])
        sides = {}
        if members and tree.is_disjunct(members[-1]):
            self.around[token] = region
            choice = self._open(OR, members[-1], token, region)
            sides = {member: self._open(EITHER, member, member, choice) for member in members}
        token_region = self.at[token] = sides.get(token, region)
        self.reach[token] = reach
        for child in tree.children[token]:
            is_shared = bool(sides) and (child > members[-1] or tree.relations[child] == "case")
            yield self._below(
                child, sides.get(child, region if is_shared else token_region), reach, free
            )

    def _is_presupposed(self, noun: int) -> bool:
        """Whether a noun is definite and has a relative clause, which is then presupposed.

        In "I did not see the car that she bought", she still bought the car.
        """
        tree = self._tree
        clauses = [c for c in tree.dependents(noun, "acl") if tree.dependents(c, *SUBJECTS)]
        return bool(clauses) and tree.is_definite(noun)

    def _below(self, child: int, region: Region, reach: Region, free: Region) -> _Task:
        """Return the queue entry that assigns the dependent ``child`` to a scope.

        A complement clause gets a new `CONTENT` scope, and a clause set off by a comma goes to
        ``free``, outside the current negation. The three scopes are as in `_Task`. The caller
        handles a clause's adverbial clauses and conjuncts.
        """
        tree = self._tree
        if not tree.is_clause(child):
            return _Task(child, region, reach, free)
        relation = tree.relations[child]
        if self._is_content(child):
            head = tree.heads[child]
            assert head is not None
            content = self._open(CONTENT, head, head, region)
            return _Task(child, content, content, content)
        first = tree.extents[child][0]
        is_aside = relation in _CLAUSES or "," in tree.words[max(0, first - 1) : first + 1]
        if is_aside and relation != "xcomp":
            return _Task(child, free, free, free)
        return _Task(child, region, reach, free if relation == "xcomp" else region)

    def _is_content(self, clause: int) -> bool:
        relation, marks = self._tree.syntax.relations[clause], self._tree.marks(clause, "mark")
        is_marked = not marks.isdisjoint(("that", "whether", "if"))
        return relation == "ccomp" or (
            is_marked and relation.startswith(("acl", "csubj")) and relation != "acl:relcl"
        )

    def _clause(self, head: int, region: Region, reach: Region, free: Region) -> Iterator[_Task]:
        tree = self._tree
        sources = [c for c in tree.dependents(head, "obl") if SOURCE in tree.marks(c, "case")]
        for source in sources[:1]:
            yield _Task(source, region, reach, free)
            word = next(c for c in tree.dependents(source, "case") if tree.words[c] == SOURCE)
            region = reach = free = self._open(CONTENT, word, head, region)
        apart, is_free = free, region is free
        conditions = [
            child for child in tree.dependents(head, "advcl") if self._if_position(child) >= 0
        ]
        for condition in conditions:
            word = self._if_position(condition)
            supposed = inner = self._open(IF, word, head, region)
            if tree.words[word] == "unless":
                inner = self._open(NOT, word, condition, supposed)
            yield _Task(condition, inner, inner, inner if inner is supposed else supposed)
            region = self._open(THEN, word, head, supposed)
        free = region if conditions else free

        conjuncts = [c for c in tree.dependents(head, "conj") if tree.is_clause(c)]
        shared = [c for c in conjuncts if self._shares_operators(head, c)]
        disjuncts = [
            c for c in conjuncts if tree.is_disjunct(c) and "nor" not in tree.marks(c, "cc")
        ]
        steps, sides = [(0, region)], {}
        if disjuncts and disjuncts[0] not in shared:
            has_subject = tree.dependents(disjuncts[0], *SUBJECTS)
            sides = self._sides(head, disjuncts, region)
            steps.append((0 if has_subject else scope_start(tree, head, head), sides[head]))
        for start, word, kind, phrase in self._operators.get(head, ()):
            is_free = steps[-1][1] is free
            opened = self._open(kind, word, head, steps[-1][1])
            if phrase is not None:
                self._restrictors[phrase], opened = opened, self._open(EACH, word, head, opened)
                free = opened if is_free else free
            steps.append((max(start, steps[-1][0]), opened))
        common = steps[-1][1]
        if disjuncts and not sides:
            sides = self._sides(head, disjuncts, common)
            steps.append((head, sides[head]))
        inner = self.at[head] = steps[-1][1]
        self.reach[head] = reach = inner if len(steps) > 1 or conditions else reach

        for child in tree.children[head]:
            child_region = next(region for start, region in reversed(steps) if start <= child)
            if child in sources[:1]:
                continue
            if child in sides:
                yield _Task(child, sides[child], sides[child], free)
            elif child in shared:
                yield _Task(child, common, common if len(steps) > 1 else reach, free)
            elif child in conjuncts or tree.relations[child] in ("parataxis", "list"):
                follows = conditions and conditions[0] < head and self._shares_condition(child)
                yield _Task(
                    child,
                    *[region if follows else free if is_free and not conditions else apart] * 3,
                )
            elif tree.relations[child] == "advcl" and child not in conditions:
                is_purpose = "to" in tree.marks(child, "mark") and child > head
                yield _Task(child, *((child_region, reach, free) if is_purpose else [free] * 3))
            elif child not in conditions:
                child_region = common if sides and child > disjuncts[0] else child_region
                yield self._below(
                    child, inner if self._is_content(child) else child_region, reach, free
                )

    def _sides(self, head: int, disjuncts: list[int], outer: Region) -> dict[int, Region]:
        choice = self._open(OR, disjuncts[-1], head, outer)
        return {side: self._open(EITHER, side, side, choice) for side in (head, *disjuncts)}

    def _if_position(self, clause: int) -> int:
        """Return the position of the "if" or "unless" that makes a clause a condition, or -1."""
        words = self._tree.words
        for mark in self._tree.dependents(clause, "mark"):
            if words[mark] in ("if", "unless") and not (
                mark and words[mark - 1] in BEFORE_NO_CONDITION
            ):
                return mark
        return -1

    def _shares_condition(self, conjunct: int) -> bool:
        """Whether a condition before the first conjunct also applies to this conjunct.

        In "If it rains, we stay and they leave", the condition applies to "they leave".
        """
        tree = self._tree
        has_condition = any(
            self._if_position(child) >= 0 for child in tree.dependents(conjunct, "advcl")
        )
        conjunctions = tree.marks(conjunct, "cc")
        return (
            tree.relations[conjunct] == "conj"
            and CONTRASTING.isdisjoint(conjunctions)
            and not has_condition
        )

    def _shares_operators(self, head: int, conjunct: int) -> bool:
        """Whether a negation or modal of the clause at ``head`` also has scope over ``conjunct``.

        In "will not sell or lease", the negation also has scope over "lease".
        """
        tree = self._tree
        operators = [o for o in self._operators.get(head, ()) if o.word < head]
        if tree.dependents(conjunct, *SUBJECTS) or not CONTRASTING.isdisjoint(
            tree.marks(conjunct, "cc")
        ):
            return False
        if len(operators) < len(self._operators.get(head, ())):  # "has no money and lives alone"
            return False
        if any(o.kind == NOT for o in self._operators.get(conjunct, ())) and any(
            o.kind == NOT for o in operators
        ):
            return False
        auxiliaries = tree.dependents(head, "aux", "cop")
        is_of_verb = (
            tree.words[o.word] in NOT_WORDS
            or o.word in auxiliaries
            or (tree.heads[o.word] == head and tree.relations[o.word] == "advmod")
            for o in operators
        )
        if not any(is_of_verb):
            return True
        if not verbs.FINITE.isdisjoint(tree.marks(conjunct, "aux", "cop")):
            return False
        return tree.is_disjunct(conjunct) or form(tree, conjunct) == form(tree, head)
