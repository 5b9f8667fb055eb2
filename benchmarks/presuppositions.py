"""What GMB 1.0.0's one box of presuppositions costs the paper's systems on the dev documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
import typer
from allennlp.data import Batch

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents, scores
from benchmarks.training_runs import f1
from drts_allennlp import Document, Parser, score
from drts_allennlp.dataset_readers import namespaces
from drts_allennlp.grammar import Stages
from drts_allennlp.grammar.stages import box_spans
from drts_allennlp.meaning import Drs
from drts_allennlp.modules.attention import match
from drts_allennlp.modules.joining.joiner import FlatJoiner, PresuppositionJoiner


def joined(doctree: Parser, gold: Sequence[Document]) -> Iterator[list[str]]:
    """Yield a row for each joiner: the F1 of joining DocTree's sentence trees, and gold ones."""
    for title, joiner in (("Flat", FlatJoiner()), ("Gathered", PresuppositionJoiner())):
        doctree.predictor._model.joiner = joiner
        parsed = [result.exact for result in scores(doctree, gold)]
        perfect = [score(joiner(list(item.by_sentence())), item.tree).exact for item in gold]
        yield [title, f1(parsed), f1(perfect)]


def alignments(targets: Sequence[Stages], logits: torch.Tensor) -> Iterator[list[object]]:
    """Yield the count, sentence alignment accuracy and loss share of two kinds of box.

    The kinds are the presupposition boxes and all other boxes.
    """
    boxes, right, loss = Counter[bool](), Counter[bool](), Counter[bool]()
    for tree, steps in zip(targets, logits.log_softmax(-1), strict=True):
        for box, (step, _) in enumerate(box_spans(tree.skeleton)):
            if tree.skeleton[step] == Drs.kind:
                kind, sentence = box == tree.presupposition_box, tree.alignments[box] or 0
                boxes[kind] += 1
                right[kind] += int(steps[step].argmax()) == sentence
                loss[kind] -= float(steps[step, sentence])
    for title, kind in (("Of presuppositions", True), ("Others", False)):
        shares = right[kind] / boxes[kind], loss[kind] / loss.total()
        yield [title, boxes[kind], *(f"{share:.0%}" for share in shares)]


@torch.no_grad()
def taught(deepcopy: Parser) -> tuple[dict, torch.Tensor]:
    """Return the dev documents as a batch, and their alignment scores under teacher forcing."""
    model = deepcopy.predictor._model
    instances = Batch(deepcopy.predictor._dataset_reader.read(DEV_DOCUMENTS))
    instances.index_instances(model.vocab)
    batch, last = instances.as_tensor_dict()["document"], {}
    aligner = model.decoder[0].aligner
    for module in (model.encoder, aligner):
        module.register_forward_hook(lambda module, _, output: last.update({module: output}))
    model.training_loss(batch)
    return batch, match(last[aligner], last[model.encoder].sentences)


def main(experiment: Path) -> None:
    """EXPERIMENT is the folder in which `drts experiment` has trained DocTree and DeepCopy."""
    rows = joined(Parser.load(experiment / "doctree/run"), read_documents(DEV_DOCUMENTS))
    print_table(["Joined", "DocTree", "Gold sentences"], rows)

    batch, logits = taught(Parser.load(experiment / "deepcopy/run"))
    print()
    print_table(["DRSs", "Number", "Aligned rightly", "Loss"], alignments(batch["targets"], logits))

    sources = Counter(
        namespace
        for document, stages in zip(batch["documents"], batch["targets"], strict=True)
        for namespace, _ in namespaces.decoder_labels(document, stages)
    )
    unary = sum(r.arity == 1 for tree in batch["targets"] for box in tree.relations for r in box)
    share = sources[namespaces.PRESUPPOSED] / unary
    print(f"\n{share:.0%} of the unary conditions are in that box, with another sentence's lemma.")


if __name__ == "__main__":
    typer.run(main)
