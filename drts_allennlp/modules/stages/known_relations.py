"""The relations that stage 2 can generate, in either decoder."""

from collections.abc import Sequence

from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.grammar import Relation
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.tree import FILLER

DEFAULT_CONCEPT = Relation(FILLER, 1)
_DEFAULT_DISCOURSE_RELATION = Relation(CONTINUATION, 2, True)


def known_relations(vocab: Vocabulary, namespaces: Sequence[str]) -> list[Relation]:
    """Return the relations in these namespaces of the vocabulary.

    If they include no relation for a DRS, or no discourse relation for an SDRS, a default relation
    is added, so that either kind of box can always be completed.
    """
    known = [Relation.read(label) for name in namespaces for label in labels(vocab, name)]
    kinds = {relation.discourse for relation in known}
    defaults = (DEFAULT_CONCEPT, _DEFAULT_DISCOURSE_RELATION)
    return known + [default for default in defaults if default.discourse not in kinds]
