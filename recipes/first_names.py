"""Writes the table of first names: the gender that RoBERTa expects after each, where it is sure."""

import json
from itertools import pairwise
from pathlib import Path

import torch
import typer
from transformers import AutoModelForMaskedLM, AutoTokenizer

from drts_allennlp.coreference import first_names
from drts_allennlp.corpora.coreference import read_coreferences
from drts_allennlp.hub import fetch
from recipes.pronoun_words import MEN, WOMEN
from recipes.word_vectors import WORD_START

TEMPLATE = "Then {} Smith said <mask> was tired."
CORPORA = ("$DRTS_DATA/gap/gap-development.tsv", "$DRTS_DATA/gum.zip[train]")
SURELY_MALE, SURELY_FEMALE = 0.98, 0.1  # the share of "he"; a word that is no name has about 0.9
BATCH = 256


def candidates(pieces: dict[str, int]) -> list[str]:
    """Return possible first names from RoBERTa's vocabulary ``pieces`` and from the corpora.

    These are capitalised words that are no rarer than their lower-case forms.
    """
    words = {piece[1:] for piece in pieces if piece[0] == WORD_START}
    for text in (text for corpus in CORPORA for text in read_coreferences(corpus)):
        tokens = (text.document.text or "").split()
        words.update(one for one, other in pairwise(tokens) if other.istitle())

    def rank(word: str) -> int:
        return pieces.get(WORD_START + word, len(pieces))

    names = (
        w
        for w in words
        if w.isalpha() and w.istitle() and len(w) > 2 and rank(w) <= rank(w.lower())
    )
    return sorted(
        {*names, *MEN, *WOMEN}, key=lambda word: (word not in words, rank(word), len(word), word)
    )


@torch.no_grad()
def main(transformer: str = "FacebookAI/roberta-base", bfloat16: bool = False) -> None:
    tokenizer = fetch(AutoTokenizer, transformer)
    model = fetch(AutoModelForMaskedLM, transformer).eval()
    pronouns = tokenizer.convert_tokens_to_ids([WORD_START + "he", WORD_START + "she"])
    names, shares = candidates(tokenizer.get_vocab()), []
    for start in range(0, len(names), BATCH):
        texts = list(map(TEMPLATE.format, names[start : start + BATCH]))
        inputs = tokenizer(texts, padding=True, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, bfloat16):
            states = model.roberta(**inputs)[0][inputs["input_ids"] == tokenizer.mask_token_id]
        shares += model.lm_head(states.float())[:, pronouns].softmax(-1)[:, 0].tolist()
    scored = sorted(zip(map(str.lower, names), shares, strict=True))
    table = {
        "male": " ".join(name for name, share in scored if share >= SURELY_MALE),
        "female": " ".join(name for name, share in scored if share <= SURELY_FEMALE),
    }
    Path(first_names.TABLE).write_text(json.dumps(table, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
