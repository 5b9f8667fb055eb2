"""Prepares a parse for coreference resolution, and applies the resulting links to its DRS."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from drts_allennlp.coreference import pronouns_in_sbn
from drts_allennlp.coreference.chains import Chains
from drts_allennlp.coreference.mentions import Mention, find_mentions, may_corefer
from drts_allennlp.coreference.referring import Form
from drts_allennlp.corpora import Document, Sentences
from drts_allennlp.meaning import Box, renumber
from drts_allennlp.meaning.clauses import without_repeats
from drts_allennlp.meaning.grounding.presupposition import without_restatements
from drts_allennlp.meaning.linking import link
from drts_allennlp.meaning.sbn import Sbn, to_tree
from drts_allennlp.syntax.outline import outlines_of
from drts_allennlp.syntax.participants import CORE
from drts_allennlp.text.spelling import plain_sentences


class Resolved(NamedTuple):
    """The result of resolution: the document with its updated DRS, and each chain's mentions."""

    document: Document
    chains: Sequence[Sequence[Mention]] = ()


class Unlinked(NamedTuple):
    """A parse before its anaphors are resolved.

    Attributes:
        sentences: The document's `plain_tokens`.
        tree: The document's DRS.
        mentions: The mentions in the DRS.
        sbn: The SBN from which ``tree`` was derived, if any.
    """

    sentences: Sentences
    tree: Box
    mentions: list[Mention]
    sbn: Sbn | None

    @classmethod
    def of(cls, parsed: Document) -> "Unlinked":
        """Prepare a parsed document for resolution, by finding its mentions.

        Any antecedent edges that an SBN decoder guessed for third-person pronouns are removed
        first.
        """
        sentences = plain_sentences(parsed.sentences)
        sbn = parsed.sbn and pronouns_in_sbn.unlinked(parsed.sbn, sentences)
        tree = to_tree(sbn) if sbn and (sbn is not parsed.sbn or not parsed.tree) else parsed.tree
        assert tree is not None
        mentions = find_mentions(tree, sentences, outlines_of(parsed))
        _tie_arguments(mentions, parsed)
        return cls(sentences, tree, mentions, sbn)


def _tie_arguments(mentions: Sequence[Mention], parsed: Document) -> None:
    """Bar a pronoun from coreferring with the other arguments of its verb.

    In "the fees that they ask", "they" cannot refer to "the fees".
    """
    by_token = {(m.sentence, m.tokens[-1]): m for m in mentions if m.form is not Form.REFLEXIVE}
    for mention in mentions if parsed.syntax else ():
        syntax, token = parsed.syntax[mention.sentence], mention.tokens.start
        if mention.form is Form.PRONOUN and syntax.relations[token] in CORE:
            for verb, argument, _ in syntax.arguments:
                other = by_token.get((mention.sentence, argument))
                if verb == syntax.heads[token] and other and other is not mention:
                    mention.ties.add(tie := (mention.extent, argument))
                    other.ties.add(tie)


def chains_in_tree(parsed: Document) -> Sequence[Sequence[Mention]]:
    """Return the chains already in a parse: the groups of mentions that share a referent."""
    if parsed.tree is None or not may_corefer(parsed.sentences):
        return ()
    by_referent: dict[object, list[Mention]] = {}
    for mention in find_mentions(
        parsed.tree, plain_sentences(parsed.sentences), outlines_of(parsed)
    ):
        by_referent.setdefault(mention.referent or mention, []).append(mention)
    return [mentions for mentions in by_referent.values() if len(mentions) > 1]


def without_links(document: Document) -> Resolved:
    """Return a parsed document as a `Resolved` without resolving any anaphor.

    A DRS tree is only repaired so that each referent is accessible wherever it is used. An SBN is
    left unchanged.
    """
    if document.sbn or document.tree is None:
        return Resolved(document)
    return Resolved(replace(document, tree=link(document.tree, {}, ())))


def with_links(document: Document, text: Unlinked, chains: Chains) -> Resolved:
    """Return a parsed document with the coreference links of ``chains`` applied to its DRS."""
    groups, links = chains.chains(), chains.links()
    if text.sbn:
        sbn = pronouns_in_sbn.linked(text.sbn, groups, links)
        tree = text.tree if sbn is text.sbn else to_tree(sbn)
        return Resolved(replace(document, tree=tree, sbn=sbn), groups)
    tree = link(text.tree, links, chains.definite(), chains.specific())
    if links:
        tree = renumber(without_repeats(without_restatements(tree)))
    return Resolved(replace(document, tree=tree), groups)
