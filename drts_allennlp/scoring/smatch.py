"""Smatch: the F1 of the triples of two SBNs, under the best mapping of their nodes."""

from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.scoring.counts import Counts
from drts_allennlp.scoring.matching import OPTIMAL, Search, match
from drts_allennlp.scoring.sides import Side


def smatch(
    predicted: Sbn | str, gold: Sbn | str, search: Search = OPTIMAL, *, pmb_script: bool = False
) -> Counts:
    """Return the Smatch counts of a predicted and a gold SBN, given as objects or as text.

    Text that is not well-formed SBN has no triples, so the F1 is 0. With ``pmb_script``, labels
    match only at the same depth, as in the PMB script that produced the published scores.

    Examples:
        >>> counts = smatch("cat.n.01 sleep.v.01 Agent -1", "dog.n.01 sleep.v.01 Agent -1")
        >>> counts.matched, counts.predicted, counts.gold
        (5, 6, 6)
    """
    ours, theirs = Side.of_sbn(predicted, pmb_script), Side.of_sbn(gold, pmb_script)
    return match(ours.clauses, theirs.clauses, search, partial=False).score.exact
