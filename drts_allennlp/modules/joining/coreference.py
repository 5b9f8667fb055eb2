"""Resolves the pronouns, names and descriptions of parsed texts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Optional

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive

from drts_allennlp.archive_paths import ranker_path
from drts_allennlp.corpora import Document, Sentences
from drts_allennlp.meaning import Box, renumber
from drts_allennlp.meaning.clauses import without_repeats
from drts_allennlp.meaning.grounding.presupposition import without_restatements
from drts_allennlp.meaning.linking import link
from drts_allennlp.meaning.sbn import Sbn, to_tree
from drts_allennlp.modules.joining import pronouns_in_sbn
from drts_allennlp.modules.joining.chains import Chains, Ranking
from drts_allennlp.modules.joining.ranker import Ranker
from drts_allennlp.modules.tensors import group_by_size
from drts_allennlp.text.excerpts import Excerpt, excerpts, is_anaphor
from drts_allennlp.text.mentions import Mention, find_mentions, may_corefer
from drts_allennlp.text.spelling import plain_sentences

_WORDS_AT_ONCE = 3000  # padded


class Resolved(NamedTuple):
    """A parsed document whose meaning has its links, and the mentions of each of its chains."""

    document: Document
    chains: Sequence[Sequence[Mention]] = ()


class Unlinked(NamedTuple):
    """A parse before its anaphors are resolved.

    Attributes:
        sentences: Its `plain_tokens`.
        tree: Its tree.
        mentions: The mentions of that.
        sbn: The SBN that the tree is the view of, if any.
    """

    sentences: Sentences
    tree: Box
    mentions: list[Mention]
    sbn: Sbn | None

    @classmethod
    def of(cls, parsed: Document) -> "Unlinked":
        """Return a parsed document without the links that a PMB model's decoder has guessed."""
        sentences, tree = plain_sentences(parsed.sentences), parsed.tree
        sbn = parsed.sbn and pronouns_in_sbn.unlinked(parsed.sbn, sentences)
        if sbn and sbn is not parsed.sbn:
            tree = to_tree(sbn)
        assert tree is not None
        return cls(sentences, tree, find_mentions(tree, sentences), sbn)


class Coreference(FromParams):
    """Links the mentions of a parse, within sentences and across them.

    A ranker is the name of a shipped one, or an archive of the model ``drts_coreference``. It is no
    part of the parser's archive, so that one ranker serves many parsers.

    Args:
        ranker: Ranks the antecedents.
        pronoun_ranker: Ranks those of pronouns in its place.
    """

    def __init__(self, ranker: str = "small", pronoun_ranker: Optional[str] = None) -> None:
        own = load_ranker(ranker)
        self._rankers: list[tuple[Ranker, Callable[[Mention], bool]]] = [(own, is_anaphor)]
        if pronoun_ranker:
            self._rankers = [
                (own, lambda mention: is_anaphor(mention) and not mention.is_pronoun),
                (load_ranker(pronoun_ranker), lambda mention: mention.is_third_person_pronoun),
            ]

    @torch.no_grad()
    def __call__(self, documents: Sequence[Document], device: torch.device) -> list[Resolved]:
        """Return each parsed document with its anaphors resolved. Its tree must have anchors."""
        texts = {n: Unlinked.of(d) for n, d in enumerate(documents) if may_corefer(d.sentences)}
        chains = {n: Chains(text.tree, text.sentences, text.mentions) for n, text in texts.items()}
        settled = {mention for own in chains.values() for mention in own.link_repeats()}
        rankings: dict[Mention, Ranking] = {}
        for ranker, is_asked in self._rankers:
            asked = {m for text in texts.values() for m in text.mentions if is_asked(m)} - settled
            own = (excerpts(t.sentences, t.mentions, asked.__contains__) for t in texts.values())
            if next(ranker.parameters()).device != device:  # Even a needless move resets an LSTM.
                ranker.to(device)
            rankings |= rank(ranker, list(chain(*own)))
        for own_chains in chains.values():
            own_chains.link_ranked(rankings)
        return [
            with_links(document, texts[n], chains[n]) if n in texts else _alone(document)
            for n, document in enumerate(documents)
        ]


def load_ranker(name: str) -> Ranker:
    """Return a shipped ranker, or that of an archive. Anything else raises an error."""
    with torch.random.fork_rng(devices=[]):
        ranker = getattr(load_archive(ranker_path(name)).model, "ranker", None)
    if not isinstance(ranker, Ranker):
        raise ConfigurationError(f"{name} holds a model that is no drts_coreference")
    return ranker.eval()


def rank(ranker: Ranker, texts: Sequence[Excerpt]) -> dict[Mention, Ranking]:
    """Return the ranking of each anaphor that has a question in one of these excerpts."""
    rankings: dict[Mention, Ranking] = {}
    for group in group_by_size([len(text.words) for text in texts], _WORDS_AT_ONCE):
        batch = [texts[number] for number in group]
        rows = iter(ranker(batch).exp().tolist())
        for _, mentions, _, questions in batch:
            for (anaphor, candidates, _), row in zip(questions, rows, strict=False):
                options = (None, *(mentions[candidate] for candidate in candidates))
                rankings[mentions[anaphor]] = dict(zip(options, row, strict=False))
    return rankings


def own_chains(parsed: Document) -> Sequence[Sequence[Mention]]:
    """Return the chains that a tree has by itself: the mentions that share a referent."""
    if parsed.tree is None or not may_corefer(parsed.sentences):
        return ()
    by_referent: dict[object, list[Mention]] = {}
    for mention in find_mentions(parsed.tree, plain_sentences(parsed.sentences)):
        by_referent.setdefault(mention.referent or mention, []).append(mention)
    return [mentions for mentions in by_referent.values() if len(mentions) > 1]


def _alone(document: Document) -> Resolved:
    if document.sbn or document.tree is None:
        return Resolved(document)
    return Resolved(replace(document, tree=link(document.tree, {}, ())))


def with_links(document: Document, text: Unlinked, chains: Chains) -> Resolved:
    """Return a parsed document with the links that its chains have made."""
    found, links = chains.chains(), chains.links()
    if text.sbn:
        sbn = pronouns_in_sbn.linked(text.sbn, found, links)
        tree = text.tree if sbn is text.sbn else to_tree(sbn)
        return Resolved(replace(document, tree=tree, sbn=sbn), found)
    tree = link(text.tree, links, chains.definite(), chains.specific())
    if links:
        tree = renumber(without_repeats(without_restatements(tree)))
    return Resolved(replace(document, tree=tree), found)
