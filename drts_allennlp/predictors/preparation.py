"""What the predictor does to an input before a model sees it, and how it says so afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from drts_allennlp.analysis.warnings import LEFT_OUT, ParseWarning
from drts_allennlp.corpora import Document, Record
from drts_allennlp.corpora.record import read_text
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.grounding.alignment import realign
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.models import Prediction
from drts_allennlp.text.spans import is_blank, token_offsets

EDITED = "the text has changed since it was parsed, so it was split anew"


def is_edited(record: Record, limits: Limits) -> bool:
    """Return whether a record is an output line whose ``text`` no longer has its tokens.

    If the tokens under its spans were changed instead, they count.
    """
    text, spans = record.fields.get("text"), record.fields.get("clause_spans")
    if not isinstance(text, str) or not isinstance(spans, list):
        return False
    try:
        document = read_text(record.fields, limits)
    except DrtsError:
        return False
    placed = list(filter(None, (_placed(span, document) for span in spans)))
    if any(text[start:end] != words for start, end, words, _ in placed):
        return True
    if not placed or not all(is_spelt for *_, is_spelt in placed):
        return False
    offsets = token_offsets(document)
    return offsets is None or not is_blank(text[offsets[-1][-1][1] :])


def _placed(span: Any, document: Document) -> tuple[int, int, str, bool] | None:
    """A span's characters and words, and whether its tokens still spell those."""
    match span:
        case {
            "characters": [int(start), int(end)],
            "words": str(words),
            "sentence": int(number),
            "tokens": [int(first), int(last)],
        }:
            tokens = "".join(
                "".join(sentence[first:last])
                for sentence in document.sentences[number : number + 1]
            )
            return start, end, words, tokens == "".join(words.split())
    return None


def without_tokens(record: Record) -> Record:
    """Return a record without the ``sentences`` and ``lemmas`` beside its text."""
    fields = {
        key: value for key, value in record.fields.items() if key not in ("sentences", "lemmas")
    }
    return replace(record, fields=fields)


def short_sentences(document: Document, limits: Limits) -> list[int]:
    """Return the numbers of a document's sentences that are within the limit on tokens."""
    return [n for n, tokens in enumerate(document.sentences) if len(tokens) <= limits.tokens]


def only(document: Document, kept: Sequence[int]) -> Document:
    """Return a document's text without its gold, and with only the sentences ``kept``."""
    sentences = tuple(document.sentences[number] for number in kept)
    lemmas = document.lemmas and tuple(document.lemmas[number] for number in kept)
    syntax = document.syntax and tuple(document.syntax[number] for number in kept)
    return replace(document, sentences=sentences, lemmas=lemmas, syntax=syntax, tree=None, sbn=None)


def for_whole(prediction: Prediction, whole: Document, kept: Sequence[int]) -> Prediction:
    """Return a prediction for the sentences ``kept`` as one for the whole document."""
    if len(kept) == len(whole.sentences):
        return prediction
    parsed = dict(zip(kept, prediction.document.lemmas or (), strict=True))
    given = whole.lemmas or whole.sentences
    lemmas = tuple(parsed.get(number, unparsed) for number, unparsed in enumerate(given))
    left_out = tuple(
        ParseWarning(n, f"{LEFT_OUT}: sentence {n + 1} has {len(tokens):,} tokens, over the limit")
        for n, tokens in enumerate(whole.sentences)
        if n not in parsed
    )
    analysed = dict(zip(kept, prediction.document.syntax, strict=False))
    syntax = tuple(
        analysed.get(number) or Syntax.unknown(len(tokens))
        for number, tokens in enumerate(whole.sentences if analysed else ())
    )
    tree, sbn = prediction.tree, prediction.sbn
    nodes = (
        replace(n, sentence=kept[n.sentence or 0]) if isinstance(n, Concept) else n
        for n in (sbn.nodes if sbn else ())
    )
    return replace(
        prediction,
        document=replace(
            prediction.document, sentences=whole.sentences, lemmas=lemmas, syntax=syntax
        ),
        tree=realign(tree, kept.__getitem__) if isinstance(tree, Box) else tree,
        sbn=sbn and Sbn(tuple(nodes)),
        left_out=left_out,
        chains=tuple(
            tuple((kept[n], start, end) for n, start, end in c) for c in prediction.chains
        ),
    )
