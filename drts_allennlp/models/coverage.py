"""Which content words of a passage its parse accounts for."""

from collections.abc import Iterator

from drts_allennlp.english.function_words import CLOSED
from drts_allennlp.meaning import Box, TreeError
from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.modules.passages import Passage

_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "X")


def content_coverage(passage: Passage, meaning: Box | Sbn | TreeError) -> Iterator[bool]:
    """Yield, for each content word, whether a condition of the parse is anchored to the word.

    Yield nothing if the passage has no syntax, or if parsing failed.
    """
    if not passage.syntax or isinstance(meaning, TreeError):
        return
    covered: set[tuple[int, int]] = set()
    if isinstance(meaning, Sbn):
        for concept in meaning.concepts().values():
            tokens = (*concept.tokens, *(token for role in concept.roles for token in role.tokens))
            covered.update((concept.sentence or 0, token) for token in tokens)
    else:
        for atom in (atom for box in meaning.boxes() for atom in box.atoms if atom.tokens):
            words = 1 + atom.relation.count("_") * (len(atom.arguments) == 1)  # "new_york"
            covered.update((atom.sentence or 0, atom.tokens[0] + n) for n in range(words))
    for sentence, (words_of_sentence, syntax) in enumerate(
        zip(passage.tokens, passage.syntax, strict=True)
    ):
        for token, (word, tag) in enumerate(zip(words_of_sentence, syntax.tags, strict=True)):
            if tag in _CONTENT_TAGS and word.isalpha() and word.lower() not in CLOSED:
                yield (sentence, token) in covered
