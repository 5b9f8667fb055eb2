"""Names the roles of a verb so that they agree with its arguments in the syntax."""

from collections.abc import Sequence

import numpy as np

from drts_allennlp.corpora.syntax import DOER, UNDERGOER, Arc
from drts_allennlp.english.function_words import FUNCTION_WORDS
from drts_allennlp.meaning.dialects import AGENT, OF_NO_DOER, TIME, names_an_argument, role_named
from drts_allennlp.modules.tensors import IMPOSSIBLE
from drts_allennlp.syntax.dependencies import Dependencies

_RECIPIENT = "iobj"
_USUAL = {DOER: AGENT, UNDERGOER: "Theme", _RECIPIENT: "Recipient"}
# The roles that would reverse the direction of a preposition.
_OPPOSED = {"from": ["Destination", "Goal", "Recipient"], "to": ["Source"], "into": ["Source"]}
_LEAST = 1e-30  # the floor on a probability, so that its logarithm is finite


class RoleNames:
    """Chooses a role for each argument of a verb, from the decoder's scores and the syntax.

    Two spellings of the same role in the vocabulary count as one role.

    Args:
        roles: The role names, in the order of the decoder's scores.

    Attributes:
        names: The role names as given.
        numbers: The index of each name.
        plain: The canonical spelling of each name.
    """

    def __init__(self, roles: Sequence[str]) -> None:
        self.names, self.numbers = roles, {name: number for number, name in enumerate(roles)}
        self.plain = list(map(role_named, roles))
        # The GMB has roles such as `ON`, which are right only if the argument has that word.
        self._words = np.array([role.lower() for role in self.plain])
        is_word = np.array([word in FUNCTION_WORDS for word in self._words], bool)
        self._for_arguments = np.array(list(map(names_an_argument, roles)), bool) & ~is_word
        self._for_doers = self._for_arguments & ~np.isin(self.plain, list(OF_NO_DOER))
        self._usual = {label: np.array(self.plain) == role for label, role in _USUAL.items()}
        self._opposed = {word: np.isin(self.plain, roles) for word, roles in _OPPOSED.items()}

    def of_verb(
        self, arcs: Sequence[Arc], scores: Sequence[np.ndarray], tree: Dependencies
    ) -> "VerbRoles":
        """Assign a distinct semantic role to each argument of a verb, and return the assignment.

        Each argument gets its likeliest unused role, and the most confident argument chooses first.

        Args:
            arcs: A verb's arguments.
            scores: For each argument, the log-probability of each role.
            tree: The sentence's dependency tree.
        """
        verb = VerbRoles(self)
        options = [self._as_argument(arc, row, tree) for arc, row in zip(arcs, scores, strict=True)]
        for number in sorted(range(len(arcs)), key=lambda number: -options[number].max()):
            arc = arcs[number]
            may_act = arc.label == DOER or tree.may_act(arc.predicate, arc.argument)
            verb.names[number] = verb.take(options[number], may_act)
        return verb

    def _as_argument(self, arc: Arc, scores: np.ndarray, tree: Dependencies) -> np.ndarray:
        """Return an argument's role log-probabilities, with the roles that syntax forbids masked.

        The probability of having no role, or a forbidden role, goes to the default role for this
        kind of argument.
        """
        allowed = self._for_doers if arc.label == DOER else self._for_arguments
        usual = self._usual.get(arc.label, 0)
        for word in () if arc.label == DOER else tree.marks(arc.argument, "case", "mark"):
            allowed = allowed | (self._words == word)
        for preposition in tree.marks(arc.argument, "case") & self._opposed.keys():
            allowed = allowed & ~self._opposed[preposition]
        indirect = tree.dependents(arc.predicate, "iobj")
        if indirect and (direct := tree.dependents(arc.predicate, "obj")):  # "gave Ann a book"
            if arc.argument in indirect:
                allowed, usual = allowed & ~self._usual[UNDERGOER], self._usual[_RECIPIENT]
            elif arc.argument in direct:
                allowed = allowed & ~self._usual[_RECIPIENT]
        likelihoods = np.exp(scores) * allowed
        likelihoods += (1 - likelihoods.sum()) * usual
        return np.log(likelihoods.clip(_LEAST)) + IMPOSSIBLE * ~allowed


class VerbRoles:
    """The roles assigned to one verb so far. Each role may be assigned only once.

    ``Agent`` may go only to the ``ARG0`` or, if there is no ``ARG0``, to an active subject. It
    never goes to an adverbial.

    Attributes:
        names: Maps the index of each argument to the index of its role.
    """

    def __init__(self, known: RoleNames) -> None:
        self._plain = known.plain
        self._taken: set[str] = set()
        self.names: dict[int, int] = {}

    def take(self, scores: np.ndarray, may_act: bool = False) -> int:
        """Return the index of the likeliest available role, and mark the role as used.

        ``scores`` has one score per role. The time role may be used more than once. ``Agent`` is
        available only with ``may_act``, which says that the syntax allows the argument to be the
        agent.
        """
        role = int(scores.argmax())
        if not self.is_free(role, may_act):
            roles = (-scores).argsort().tolist()
            role = next((other for other in roles if self.is_free(other, may_act)), role)
        self._taken.add(self._plain[role])
        return role

    def is_free(self, role: int, may_act: bool = False) -> bool:
        """Return whether the role with this index can still be assigned to an argument.

        A used role cannot, except for the time role. ``Agent`` also needs ``may_act``, which says
        that the syntax allows the argument to be the agent.
        """
        name = self._plain[role]
        return (may_act or name != AGENT) and (name not in self._taken or name == TIME)
