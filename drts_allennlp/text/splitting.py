"""Splits raw text into sentences and tokens as the GMB does. It needs no download."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from drts_allennlp.corpora import Document, located
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
# spaCy peels affixes off a word in quadratic time, so a run this long stays one token.
_NOT_A_WORD = re.compile(r".{200,}")
# spaCy remembers every word, at about 450 bytes each, so its pipeline is then made anew.
_MOST_WORDS = 30_000


@cache
def _pipeline() -> Any:
    import spacy
    from spacy.lang.char_classes import HYPHENS

    nlp = spacy.blank("en")
    infixes = [infix for infix in nlp.Defaults.infixes if HYPHENS not in infix]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex([*infixes, "--+|[—–]"]).finditer
    nlp.tokenizer.token_match = _NOT_A_WORD.match
    nlp.max_length = 2**31 - 1  # `Limits` has the say.
    nlp.add_pipe("sentencizer")
    return nlp


def split(document: Document, limits: Limits = DEFAULT_LIMITS) -> Document:
    """Return the document with its ``sentences``. One that has them already stays as it is.

    An empty text, or a sentence past the ``limits``, raises a `DrtsError`.

    Examples:
        >>> split(Document(text="Max fell. It didn't hurt.")).sentences
        (('Max', 'fell', '.'), ('It', 'did', "n't", 'hurt', '.'))
    """
    if document.sentences:
        return document
    if len(_pipeline().vocab) > _MOST_WORDS:
        _pipeline.cache_clear()
    paragraphs = [" ".join(p.split()) for p in _PARAGRAPH_BREAK.split(document.text or "")]
    sentences = tuple(
        tuple(token.text for token in sentence)
        for paragraph in filter(None, paragraphs)
        for sentence in _pipeline()(paragraph).sents
    )
    with located(document.origin):
        if not sentences:
            raise DrtsError("the text is empty")
        limits.check("tokens", max(map(len, sentences)))
    return replace(document, sentences=sentences)
