"""The field for a document whose training target is SBN, and its vocabulary namespaces."""

from collections.abc import Iterator

from drts_allennlp.corpora import Document
from drts_allennlp.dataset_readers.document_field import DocumentField
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.text.constants import copies, same_constant
from drts_allennlp.text.features import concept_features
from drts_allennlp.text.senses import entries

UNSPELT_NODES = "node_labels"  # connectors, and concepts that cannot be derived from a word
CONCEPT_FEATURES = "concept_feature_labels"
ROLES = "role_labels"  # roles between two nodes
CONSTANT_ROLES = "constant_role_labels"
UNCOPIED_CONSTANTS = "constant_labels"  # a role with its constant, as in ``TPR now``


class SbnField(DocumentField):
    """A `DocumentField` whose target is the document's `Sbn`."""

    __slots__ = ()

    def __len__(self) -> int:
        """Return the length for sorting batches: tokens, plus half the target's nodes if known."""
        return self.document.token_count + (len(self._target.nodes) // 2 if self._target else 0)

    def _align(self, document: Document) -> Document:
        return document

    def _make_target(self, document: Document) -> Sbn | None:
        return document.sbn

    def _decoder_labels(self) -> Iterator[tuple[str, str]]:
        sentences = list(zip(self._plain().sentences, self._prepared.lemmas or (), strict=True))
        rule_by_concept = {
            concept: entry.rule
            for sentence in sentences
            for starting in entries(*sentence)
            for entry in starting
            for concept in entry.concepts()
        }
        copied = [copy.value for tokens, _ in sentences for copy in copies(tokens)]
        for connector in self._target.connectors().values():
            yield UNSPELT_NODES, connector.name
            yield CONCEPT_FEATURES, connector.name
        for concept in self._target.concepts().values():
            if concept.synset in rule_by_concept:
                yield CONCEPT_FEATURES, rule_by_concept[concept.synset]
            else:
                yield UNSPELT_NODES, concept.synset
            yield from ((CONCEPT_FEATURES, name) for name in concept_features(concept.synset))
            for role in concept.roles:
                if not isinstance(role.argument, Constant):
                    yield ROLES, role.name
                    continue
                yield CONSTANT_ROLES, role.name
                if not any(same_constant(role.argument.value, value) for value in copied):
                    yield UNCOPIED_CONSTANTS, str(role)
