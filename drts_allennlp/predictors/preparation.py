"""Prepares the predictor's input for the model, and reports what was changed or left out."""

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
from drts_allennlp.text.language import foreign_language
from drts_allennlp.text.spans import is_blank, token_offsets

EDITED = "the text has changed since it was parsed, so it was split anew"


def is_edited(record: Record, limits: Limits) -> bool:
    """Return whether a record is parser output whose ``text`` was edited after it was parsed.

    If so, its stored ``sentences`` are out of date. The edit is detected by comparing the text with
    the stored ``clause_spans`` and tokens. If the user edited the tokens and not the text, the
    result is false, so that the edited tokens are used.
    """
    text, spans = record.fields.get("text"), record.fields.get("clause_spans")
    if not isinstance(text, str) or not isinstance(spans, list):
        return False
    try:
        document = read_text(record.fields, limits)
    except DrtsError:
        return False
    unpacked = list(filter(None, (_unpacked_span(span, document) for span in spans)))
    if any(text[start:end] != words for start, end, words, _ in unpacked):
        return True
    if not unpacked or not all(tokens_match for *_, tokens_match in unpacked):
        return False
    offsets = token_offsets(document)
    return offsets is None or not is_blank(text[offsets[-1][-1][1] :])


def _unpacked_span(span: Any, document: Document) -> tuple[int, int, str, bool] | None:
    """Unpack one entry of an output line's ``clause_spans``, or return `None` if it is malformed.

    The result is the span's start and end character offsets, its words, and whether the document's
    tokens at the span still match those words.
    """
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
    """Return a copy of a record without its ``sentences`` and ``lemmas`` fields."""
    fields = {
        key: value for key, value in record.fields.items() if key not in ("sentences", "lemmas")
    }
    return replace(record, fields=fields)


def left_out(document: Document, limits: Limits, only_english: bool) -> tuple[ParseWarning, ...]:
    """Return a warning for each sentence that is past the limit on tokens, or is not English."""
    warnings = []
    for number, tokens in enumerate(document.sentences):
        start = f"{LEFT_OUT}: sentence {number + 1}"
        if len(tokens) > limits.tokens:
            warnings.append((number, f"{start} has {len(tokens):,} tokens, over the limit"))
        elif only_english and (language := foreign_language(tokens)):
            warnings.append((number, f"{start} is not English; it looks like {language}"))
    return tuple(map(ParseWarning._make, warnings))


def kept_sentences(document: Document, warnings: Sequence[ParseWarning]) -> list[int]:
    """Return the numbers of a document's sentences that are not `left_out`."""
    return sorted(set(range(len(document.sentences))) - {w.sentence for w in warnings})


def only(document: Document, warnings: Sequence[ParseWarning]) -> Document:
    """Return the document to give the model: without its gold and its `left_out` sentences."""
    numbers, text = kept_sentences(document, warnings), document.text
    if warnings and text and (offsets := token_offsets(document)):
        pieces = (text[offsets[number][0][0] : offsets[number][-1][1]] for number in numbers)
        document = replace(document, text="\n\n".join(pieces))
    sentences = tuple(document.sentences[number] for number in numbers)
    lemmas = document.lemmas and tuple(document.lemmas[number] for number in numbers)
    syntax = document.syntax and tuple(document.syntax[number] for number in numbers)
    return replace(document, sentences=sentences, lemmas=lemmas, syntax=syntax, tree=None, sbn=None)


def for_whole(
    prediction: Prediction, whole: Document, warnings: tuple[ParseWarning, ...]
) -> Prediction:
    """Map a prediction made without the `left_out` sentences back onto the ``whole`` document.

    The sentences are restored, and the sentence indices in the tree, the SBN, the alternatives
    and the coreference chains are renumbered.
    """
    if not warnings:
        return prediction
    original_numbers = kept_sentences(whole, warnings)
    parsed = dict(zip(original_numbers, prediction.document.lemmas or (), strict=True))
    default_lemmas = whole.lemmas or whole.sentences
    lemmas = tuple(parsed.get(number, unparsed) for number, unparsed in enumerate(default_lemmas))
    analysed = dict(zip(original_numbers, prediction.document.syntax, strict=False))
    syntax = tuple(
        analysed.get(number) or Syntax.unknown(len(tokens))
        for number, tokens in enumerate(whole.sentences if analysed else ())
    )

    def renumbered(parse: Any) -> dict[str, Any]:
        tree, sbn = parse.tree, parse.sbn
        nodes = (
            replace(n, sentence=original_numbers[n.sentence or 0]) if isinstance(n, Concept) else n
            for n in (sbn.nodes if sbn else ())
        )
        tree = realign(tree, original_numbers.__getitem__) if isinstance(tree, Box) else tree
        return {"tree": tree, "sbn": sbn and Sbn(tuple(nodes))}

    return replace(
        prediction,
        document=replace(
            prediction.document,
            text=whole.text,
            sentences=whole.sentences,
            lemmas=lemmas,
            syntax=syntax,
        ),
        **renumbered(prediction),
        alternatives=tuple(one._replace(**renumbered(one)) for one in prediction.alternatives),
        left_out=warnings,
        chains=tuple(
            tuple((original_numbers[n], start, end) for n, start, end in c)
            for c in prediction.chains
        ),
    )
