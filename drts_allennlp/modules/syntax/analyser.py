"""Runs a trained syntax network to annotate the input of a semantic parser."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive
from allennlp.nn.util import move_to_device

from drts_allennlp.archive_paths import syntax_path
from drts_allennlp.corpora import Sentences
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.dataset_readers.namespaces import lemmatizer_of
from drts_allennlp.dataset_readers.word_ids import WordIds
from drts_allennlp.modules.encoding.transformer_layers import SharedStates
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.syntax.network import SyntaxNetwork


class SyntaxAnalyser(FromParams):
    """Annotates passages with the syntax that a trained network predicts.

    The network is frozen, and is not stored in the parser's archive. A parser reads only the
    network's predicted labels and not its hidden states, so any network works with any parser.

    Args:
        network: The name of a shipped network, or an archive of the model ``drts_syntax``.
        read: Whether the parser has weights that take the syntax as input. If false, the syntax
            only constrains decoding, which also works for a slot decoder that was trained without
            syntax.
    """

    def __init__(self, network: str = "small", read: bool = True) -> None:
        self.is_read = read
        with torch.random.fork_rng(devices=[]):
            archive = load_archive(syntax_path(network))
        if not isinstance(getattr(archive.model, "network", None), SyntaxNetwork):
            raise ConfigurationError(f"{network} holds a model that is no drts_syntax")
        self._model, vocab = archive.model.eval(), archive.model.vocab  # not the parser's
        self._ids = WordIds.of(archive.validation_dataset_reader.token_indexers, vocab, None)
        self._lemmatizer = lemmatizer_of(vocab, None)
        self._known: dict[tuple[str, ...], Syntax] = {}  # cached across training epochs

    def __call__(
        self,
        passages: Sequence[Passage],
        device: torch.device,
        is_training: bool = False,
        shared: SharedStates | None = None,
    ) -> list[Passage]:
        """Return the passages with ``syntax`` filled in. A passage that has syntax is unchanged.

        If the network runs a pretrained transformer, it stores the transformer's states in the
        cache ``shared``, so that the parser's encoder need not compute them again.
        """
        known = self._known if is_training else {}
        sentences = (tokens for p in passages if not p.syntax for tokens in p.tokens)
        if new := tuple(tokens for tokens in sentences if tokens not in known):
            known.update(zip(new, self._parse(new, device, shared), strict=True))
        return [
            p if p.syntax else replace(p, syntax=tuple(known[tokens] for tokens in p.tokens))
            for p in passages
        ]

    @torch.no_grad()
    def _parse(
        self, sentences: Sentences, device: torch.device, shared: SharedStates | None
    ) -> list[Syntax]:
        if next(self._model.parameters()).device != device:  # Even a needless move resets an LSTM.
            self._model.to(device)
        lemmas = list(map(self._lemmatizer.lemmas, sentences))
        tokens = self._ids.tensors(list(map(self._ids.index, sentences, lemmas)))
        rows = [Passage(n, (words,), (lemmas[n],)) for n, words in enumerate(sentences)]
        return self._model.parse({"tokens": move_to_device(tokens, device)}, rows, shared)
