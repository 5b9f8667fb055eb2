"""Resolves the pronouns, names and descriptions of parsed texts."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Optional

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive

from drts_allennlp.archive_paths import ranker_path
from drts_allennlp.coreference.chains import Chains, Ranking
from drts_allennlp.coreference.excerpts import Excerpt, excerpts, is_anaphor
from drts_allennlp.coreference.mentions import Mention, may_corefer
from drts_allennlp.coreference.resolution import Resolved, Unlinked, with_links, without_links
from drts_allennlp.corpora import Document
from drts_allennlp.modules.joining.ranker import Ranker
from drts_allennlp.modules.tensors import group_by_size

_WORDS_AT_ONCE = 3000  # padded


class Coreference(FromParams):
    """Resolves coreference between the mentions of a parse, within and across sentences.

    Each ranker is given as the name of a shipped ranker, or as an archive of the model
    ``drts_coreference``. Rankers are not stored in the parser's archive, so one ranker can serve
    many parsers.

    Args:
        ranker: The ranker of candidate antecedents.
        pronoun_ranker: A ranker that replaces ``ranker`` for pronouns.
    """

    def __init__(self, ranker: str = "small", pronoun_ranker: Optional[str] = None) -> None:
        general = load_ranker(ranker)
        self._rankers: list[tuple[Ranker, Callable[[Mention], bool]]] = [(general, is_anaphor)]
        if pronoun_ranker:
            self._rankers = [
                (general, lambda mention: is_anaphor(mention) and not mention.is_pronoun),
                (load_ranker(pronoun_ranker), lambda mention: mention.is_third_person_pronoun),
            ]

    @torch.no_grad()
    def __call__(self, documents: Sequence[Document], device: torch.device) -> list[Resolved]:
        """Return each parsed document with its anaphors resolved.

        The conditions in each document's tree must be anchored to tokens.
        """
        texts = {n: Unlinked.of(d) for n, d in enumerate(documents) if may_corefer(d.sentences)}
        chains = {n: Chains(text.tree, text.sentences, text.mentions) for n, text in texts.items()}
        already_linked = {
            mention for text_chains in chains.values() for mention in text_chains.link_repeats()
        }
        rankings: dict[Mention, Ranking] = {}
        for ranker, handles in self._rankers:
            anaphors = {
                m for text in texts.values() for m in text.mentions if handles(m)
            } - already_linked
            of_texts = (
                excerpts(t.sentences, t.mentions, anaphors.__contains__) for t in texts.values()
            )
            if next(ranker.parameters()).device != device:  # Even a needless move resets an LSTM.
                ranker.to(device)
            rankings |= rank(ranker, list(chain(*of_texts)))
        for text_chains in chains.values():
            text_chains.link_ranked(rankings)
        return [
            with_links(document, texts[n], chains[n]) if n in texts else without_links(document)
            for n, document in enumerate(documents)
        ]


def load_ranker(name: str) -> Ranker:
    """Load a ranker, given the name of a shipped ranker or the path of an archive.

    Any other name, or an archive of another kind of model, raises an error.
    """
    with torch.random.fork_rng(devices=[]):
        ranker = getattr(load_archive(ranker_path(name)).model, "ranker", None)
    if not isinstance(ranker, Ranker):
        raise ConfigurationError(
            f"{name} is not a coreference ranker: give the archive of a `drts_coreference` model"
        )
    return ranker.eval()


def rank(ranker: Ranker, texts: Sequence[Excerpt]) -> dict[Mention, Ranking]:
    """Return the probability of each candidate antecedent, for each anaphor of some excerpts.

    The candidate `None` stands for no antecedent.
    """
    rankings: dict[Mention, Ranking] = {}
    for group in group_by_size([len(text.words) for text in texts], _WORDS_AT_ONCE):
        batch = [texts[number] for number in group]
        rows = iter(ranker(batch).exp().tolist())
        for _, mentions, _, questions in batch:
            for (anaphor, candidates, _), row in zip(questions, rows, strict=False):
                options = (None, *(mentions[candidate] for candidate in candidates))
                rankings[mentions[anaphor]] = dict(zip(options, row, strict=False))
    return rankings
