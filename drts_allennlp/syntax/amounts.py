"""Finds the value of a noun phrase: an amount with its unit, a date, or a time of day."""

from collections.abc import Sequence

from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values.expressions import Expression, expression_at
from drts_allennlp.text.values.units import measure_noun

_PREPOSITIONS = ("over", "under", "above", "below")
_PERIODS = ("second", "minute", "hour", "day", "week", "month", "year", "decade", "century")


class Amounts:
    """Matches a sentence's value ``expressions`` to its noun phrases.

    The dependency ``tree`` is optional.
    """

    def __init__(
        self, tokens: Sequence[str], expressions: Sequence[Expression], tree: Dependencies | None
    ) -> None:
        self._tokens, self.expressions, self._tree = tokens, expressions, tree

    def of(self, head: int, start: int, end: int) -> Expression | None:
        """Return the value expression of the noun phrase with this head and token span, if any.

        This is the expression that covers the head ("$5", "4 May"), or else the number that counts
        the head ("12 goats"), extended to include the head. A year before a noun is not a count.
        """
        word, tree = self._tokens[head].lower(), self._tree
        if tree and word == "one" and tree.tags[head] != "NUM":
            return None
        if covering := expression_at(self.expressions, head):
            return self._unless_preposition(self._year_if_adverbial(covering), head)
        is_singular = word in lemmas_by_pos(word).get("n", (word,))[-1:]
        for token in tree.dependents(head, "nummod") if tree else range(start, end):
            count = expression_at(self.expressions, token) if token < head else None
            if count and not (count.is_moment or count.unit):
                unit = measure_noun(word)
                if unit or not (is_singular and count.may_be_years()):
                    count = count._replace(end=max(count.end, head + 1), unit=unit)
                    return self._unless_preposition(count, head)
        return None

    def measuring(self, head: int) -> Expression | None:
        """Return the amount that modifies a noun, as in "a 3-inch pipe" or "a $5M loan"."""
        tree = self._tree
        modifiers = tree.dependents(head, "nummod", "compound", "amod") if tree else ()
        amounts = (expression_at(self.expressions, token) for token in modifiers if token < head)
        return next((e for e in amounts if e and e.unit), None)

    def _year_if_adverbial(self, expression: Expression) -> Expression:
        """Reinterpret a four-digit number as a year if it heads an adverbial, as in "in 1999"."""
        tree, first = self._tree, expression.parts[0].start if expression.parts else 0
        is_adverbial = not tree or tree.relations[first] in ("obl", "nmod", "conj", "appos")
        is_dated = is_adverbial and expression.may_be_years() and not expression.bound
        return expression.as_years() if is_dated else expression

    def _unless_preposition(self, expression: Expression, head: int) -> Expression:
        """Drop the "more than" or "less than" reading of a word that is really a preposition.

        In "paid over 3 years", "over" is the phrase's only preposition, so the expression is
        returned as "3 years" with no ``bound``. Other expressions are returned unchanged.
        """
        tree, first = self._tree, expression.start
        if not (tree and expression.bound) or tree.words[first] not in _PREPOSITIONS:
            return expression
        is_adverbial = tree.relations[head] in ("obl", "nmod")
        if not is_adverbial or any(n != first for n in tree.dependents(head, "case")):
            return expression
        is_period = tree.words[first] == "over" and expression.unit in _PERIODS
        is_counted = not expression.unit and head >= expression.parts[-1].end  # "under two bridges"
        is_preposition = tree.relations[first] == "case" and (is_period or is_counted)
        return expression._replace(start=first + 1, bound="") if is_preposition else expression
