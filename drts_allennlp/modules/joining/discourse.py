"""Labels the discourse relation between two sentences from the second sentence's connective."""

from collections.abc import Mapping
from dataclasses import replace

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from drts_allennlp.corpora import Sentences
from drts_allennlp.english.connectives import Sense, connective_sense
from drts_allennlp.meaning import Box, Sdrs
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.text.spelling import plain_tokens

# Each corpus's relation names, in the order of `Sense`. The GMB names a relation by its
# conjunction, so "Then he left" is the second argument of "before". The PMB has no temporal
# discourse relations, and its scorer rejects them.
_NAMES: Mapping[str, tuple[str, ...]] = {
    "documents": ("CONTRAST", "SO", "BECAUSE", "BEFORE", "AFTER", "WHILE"),
    "sentences": ("CONTRAST", "so", "because", "before", "after", "while"),
    "sbn": ("CONTRAST", "RESULT", "EXPLANATION", CONTINUATION, CONTINUATION, CONTINUATION),
}


class DiscourseRelations(FromParams):
    """Adds the discourse relations that connectives such as "however" or "then" signal.

    Args:
        names: The set of relation names to use: ``documents`` for the names of GMB 1.0.0,
            ``sentences`` for the names of the sentence files, or ``sbn``.
    """

    def __init__(self, names: str) -> None:
        if names not in _NAMES:
            raise ConfigurationError(f"`names` must be one of {', '.join(_NAMES)}, not {names!r}")
        self._names = dict(zip(Sense, _NAMES[names], strict=True))

    def before(self, tokens: tuple[str, ...]) -> str:
        """Return the discourse relation between a sentence and the previous sentence.

        The relation is ``CONTINUATION`` unless a connective in ``tokens`` signals another.
        """
        sense = connective_sense(plain_tokens(tokens))
        return self._names[sense] if sense else CONTINUATION

    def __call__(self, tree: Box, sentences: Sentences) -> Box:
        """Return the tree with a discourse relation added for each sentence's connective.

        If a sentence starts with "However", the ``CONTINUATION`` to its segment is kept, and a
        ``CONTRAST`` is added between the same segments. The tree's boxes must be aligned to
        ``sentences``.
        """
        names = [CONTINUATION, *map(self.before, sentences[1:])]
        if set(names) == {CONTINUATION}:
            return tree

        def related(_: int, box: Box) -> Box:
            if not isinstance(box, Sdrs):
                return box
            places: dict[object, int] = {s.label: s.boxes[0].sentence or 0 for s in box.scopes}
            signalled = (
                replace(atom, relation=names[places[atom.arguments[1]]])
                for atom in box.atoms
                if atom.relation == CONTINUATION
                and places[atom.arguments[0]] < places[atom.arguments[1]]
            )
            return replace(box, atoms=tuple(dict.fromkeys((*box.atoms, *signalled))))

        return tree.rebuild(related)
