"""The speed from raw text to rows of events, as a ratio to a reference in the same run."""

import resource
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import typer

from benchmarks.measuring import DEV_TREEBANKS, print_table, timed
from drts_allennlp import Parser
from drts_allennlp.corpora.treebank import read_treebank

Work = Callable[[Sequence[str]], object]
WARM_UP = "$DRTS_DATA/gum.zip[train]"
WARM_UP_SENTENCES = 200
ENCODER, LAYERS, BATCH_SIZE = "FacebookAI/roberta-base", 10, 32


def events(model: str, precision: str) -> Work:
    parser = Parser.load(model, precision=precision)
    return lambda texts: [parse.events() for parse in parser.pipe(texts)]


def spacy_pipeline(name: str) -> Work:
    import spacy

    nlp = spacy.load(name)
    return lambda texts: list(nlp.pipe(texts))


def bare_encoder(precision: str) -> Work:
    """One pass through ten layers of RoBERTa, in batches that are sorted by length."""
    import torch
    import transformers

    from drts_allennlp.hub import fetch

    tokenizer = fetch(transformers.AutoTokenizer, ENCODER)
    model = fetch(transformers.AutoModel, ENCODER, add_pooling_layer=False)
    model.encoder.layer = model.encoder.layer[:LAYERS]
    model.to(getattr(torch, precision))

    @torch.no_grad()
    def encode(texts: Sequence[str]) -> None:
        rows = sorted(tokenizer(list(texts))["input_ids"], key=len)
        for start in range(0, len(rows), BATCH_SIZE):
            batch = {"input_ids": rows[start : start + BATCH_SIZE]}
            model(**tokenizer.pad(batch, return_tensors="pt"))

    return encode


def measure(load: Callable[[], Work]) -> tuple[float, float]:
    """Return words a CPU second and peak GB. The warm-up uses other sentences than the timing."""
    import torch

    torch.set_num_threads(1)
    work, sentences = load(), list(read_treebank(DEV_TREEBANKS[1]))
    warm_up = zip(range(WARM_UP_SENTENCES), read_treebank(WARM_UP), strict=False)
    work([sentence.text for _, sentence in warm_up])
    _, seconds = timed(work, [sentence.text for sentence in sentences])
    words = sum(len(sentence.words) for sentence in sentences)
    return words / seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main(
    model: list[str] = ["gmb-document", "pmb-en"],
    spacy: str = "en_core_web_sm",
    precision: str = "float32",
    rounds: int = 3,
) -> None:
    """Compare small models with the pipeline SPACY, and RoBERTa models with the bare encoder.

    They take turns, each in a new process, and the fastest of ROUNDS runs counts.
    """
    references = {name: "RoBERTa" if "roberta" in name else "spaCy" for name in model}
    loaders = {"spaCy": partial(spacy_pipeline, spacy), "RoBERTa": partial(bare_encoder, precision)}
    loaders = {name: loaders[name] for name in references.values()}
    loaders |= {name: partial(events, name, precision) for name in model}
    best = dict.fromkeys(loaders, (0.0, 0.0))
    for name in [*loaders] * rounds:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            best[name] = max(best[name], pool.submit(measure, loaders[name]).result())
    rows = (
        [name, f"{rate:,.0f}", f"{rate / best[references.get(name, name)][0]:.2f}", f"{peak:.2f}"]
        for name, (rate, peak) in best.items()
    )
    print_table(["Pipeline", "Words a CPU s", "Ratio", "GB"], rows)


if __name__ == "__main__":
    typer.run(main)
