"""Reads the quantifier of a noun phrase from its determiner, numeral or partitive ("some of")."""

from fractions import Fraction
from typing import NamedTuple

from drts_allennlp.english import inference
from drts_allennlp.english.determiners import DEFINITES
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.values import Kind

THE, SOME, BARE, ANY, EVERY, NONE, FEW = "the", "some", "bare", "any", "every", "none", "few"
_KINDS = {EVERY: inference.EVERY, ANY: inference.ANY, NONE: inference.NONE, FEW: inference.FEW}
_KINDS |= {THE: DEFINITES, SOME: inference.SOME}
_HEADS = frozenset().union(
    *_KINDS.values(), inference.SHARES, inference.SEVERAL, inference.PORTIONS, inference.GROUPS
) - DEFINITES | {"both"}


class Quantifier(NamedTuple):
    """How a noun phrase is quantified.

    Attributes:
        kind: The type of quantifier, such as `EVERY`. A phrase without a determiner or a number is
            `BARE`.
        noun: The noun that the quantifier ranges over: "men" in "two of the men".
        used: The tokens that the quantifier accounts for.
        marks: The words that add meaning beyond ``kind``, such as "several" and "most".
        size: The stated number, if any.
        bound: How the actual amount compares to ``size``, such as ``>=`` or ``about``, or else
            ``=``.
        unit: The unit of ``size``, if the noun is a symbol or a measure.
        currency: The currency code, if the unit is money and the text identifies the currency.
        upper: The upper end of the range, if ``size`` is the start of a range.
    """

    kind: str
    noun: int
    used: frozenset[int] = frozenset()
    marks: tuple[str, ...] = ()
    size: Fraction | None = None
    bound: str = "="
    unit: str | None = None
    currency: str | None = None
    upper: Fraction | None = None

    @property
    def is_negative(self) -> bool:
        """Whether the quantifier means none or sets an upper limit: "no", "few", "at most five"."""
        is_zero = self.size == 0 and self.bound == "=" and not self.unit
        return self.kind in (NONE, FEW) or self.bound in ("<", "<=") or is_zero


def quantifier(tree: Dependencies, amounts: Amounts, head: int) -> Quantifier:
    """Return the quantifier of the noun phrase that a token heads."""
    of_head = _counted(tree, amounts, _determined(tree, head))
    parts = [n for n in tree.dependents(head, "nmod") if tree.marks(n, "case") == {"of"}]
    is_count = tree.tags[head] == "NUM" and of_head.size is not None and not of_head.unit
    others = set(tree.children[head]) - of_head.used - {*parts[:1]}
    is_plain = all(tree.relations[n] not in ("amod", "compound", "nummod") for n in others)
    if not (parts and is_plain and (is_count or tree.words[head] in _HEADS)):
        return of_head
    if of_head.size is not None and not is_count:  # "two groups of men"
        return of_head
    word, whole = tree.words[head], _determined(tree, parts[0])
    kind = next((kind for kind, words in _KINDS.items() if word in words), of_head.kind)
    kind = SOME if kind == BARE or (kind == FEW and "a" in tree.marks(head, "det")) else kind
    marks = (word,) if word in inference.SHARES | inference.SEVERAL | inference.PORTIONS else ()
    used = of_head.used | whole.used | {head, parts[0]}
    return of_head._replace(
        kind=kind, noun=parts[0], used=used, marks=of_head.marks + whole.marks + marks
    )


def _determined(tree: Dependencies, head: int) -> Quantifier:
    before = [n for n in tree.dependents(head, "det", "amod") if n < head]
    tokens = [n for n in before if not tree.children[n] or tree.words[n] == "few"]
    tokens += [n for few in tokens for n in tree.dependents(few, "det")]
    words = {tree.words[n]: n for n in tokens}
    words |= {tree.words[head]: head} if tree.tags[head] in ("PRON", "DET") else {}
    kinds = [kind for kind, kind_words in _KINDS.items() if not kind_words.isdisjoint(words)]
    marks = [word for word in words if word in inference.SHARES | inference.SEVERAL]
    if FEW in kinds and len(kinds) > 1:  # "a few"
        kinds, marks = [kind for kind in kinds if kind != FEW], [*marks, "few"]
    if floating := _floating(tree, head):
        return Quantifier(EVERY, head, frozenset((*floating, *tree.dependents(head, "det"))))
    if zeros := [n for n in before if tree.words[n] in ("zero", "0")]:
        return Quantifier(SOME, head, frozenset(zeros), size=Fraction(0))
    if tree.possessor(head) is not None:
        kinds.append(THE)
    used = {
        n
        for word, n in words.items()
        if word in _HEADS | DEFINITES and word not in inference.PORTIONS | inference.GROUPS
    }
    start = min(used, default=0)
    if marks and tree.words[max(0, start - 2) : start] == ["at", "least"]:  # "at least a few"
        used |= {start - 2, start - 1}
    return Quantifier(
        kinds[0] if kinds else SOME if marks else BARE, head, frozenset(used), tuple(marks)
    )


def _floating(tree: Dependencies, subject: int) -> list[int]:
    """Return a subject's floating quantifiers, such as "all" in "the guests all left"."""
    head = tree.heads[subject]
    if head is None or tree.relations[subject] != "nsubj" or tree.tags[subject] == "PRON":
        return []
    between = (n for n in tree.children[head] if subject < n < head and subject not in tree.lists)
    return [n for n in between if tree.words[n] in ("all", "both")]


def _counted(tree: Dependencies, amounts: Amounts, determiner: Quantifier) -> Quantifier:
    head = determiner.noun
    amount = amounts.of(head, head, head + 1)
    if not amount or amount.is_moment or amount.kind in (Kind.RATIO, Kind.UNREAD):
        return determiner
    used, bound = set(range(amount.start, amount.end)), amount.bound or "="
    # The noun of a unit, or of what is counted, still heads its phrase.
    used -= {n for n in used if tree.tags[n] in ("NOUN", "PROPN") and tree.words[n].isalpha()}
    last = max((part.end for part in amount.parts), default=amount.end)
    adjectives = (n for n in tree.dependents(head, "amod") if n >= last and not amount.unit)
    used -= {n for adjective in adjectives for n in tree.subtree(adjective)}  # "3 new laptops"
    before = amount.start - 1
    if not amount.bound and before >= 0 and tree.relations[before] != "case":
        bound = inference.PRECISIONS.get(tree.words[before], bound)
        used |= {before} if bound != "=" else set()
    below = {n for count in tree.dependents(head, "nummod") for n in tree.subtree(count)}
    if any(tree.tags[n] != "PUNCT" for n in below - used):  # as in "two or three"
        return determiner
    unit, factor = inference.UNITS.get(amount.unit or "", (amount.unit, "1"))
    values = [part.value for part in amount.parts] if amount.kind is Kind.RANGE else [amount.value]
    size, *upper = (Fraction(str(value)) * Fraction(factor) for value in values)
    bound = ">=" if upper else bound
    kind = (
        SOME
        if determiner.kind == BARE or (determiner.kind == NONE and amount.bound)
        else determiner.kind
    )
    counted = determiner._replace(kind=kind, used=determiner.used | used, size=size, bound=bound)
    return counted._replace(unit=unit, currency=amount.currency, upper=next(iter(upper), None))
