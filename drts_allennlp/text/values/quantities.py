"""Reads the numbers of a text, each with its sign, scale, currency and unit."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from drts_allennlp.english import numbers as english
from drts_allennlp.english import word_classes
from drts_allennlp.english.function_words import CLOSED
from drts_allennlp.english.lists import any_of
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values.expressions import Expression, Kind, Part, is_year
from drts_allennlp.text.values.numbers import exact, plain_number, read_cardinal, read_ordinal
from drts_allennlp.text.values.units import Unit, currency_sign, unit_named

TAKEN = "\0"  # masks the characters of dates and times, so they are not read again as numbers
_FRACTION = re.compile(r"([0-9]+)/([0-9]+)")
_DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 16, 32, 64, 100, 1000)
_LEXEME = re.compile(
    r"""[1-9][0-9]{0,2}(?:\ [0-9]{3})+(?![0-9]|[,:/][0-9])(?:\.[0-9]+)?          # 640 000
      | (?:(?<![\w.])\.)?[0-9]+(?:[.,/'][0-9]+)*(?:⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[¼½¾⅐-⅞])?
      | (?:[A-Z]\.){2,} | [^\W\d_]+ | \S""",
    re.VERBOSE,
)
_NUMBER_WORD = re.compile(rf"\.?[0-9¼½¾⅐-⅞].*|half|{english.CARDINAL.pattern}")
_VAGUE = re.compile(f"(?:{any_of(english.SCALES)}|ten)s|\\w+illions?")
_LONGEST_NUMBER, _LONGEST_UNIT, _LONGEST_SIGN = 16, 5, 2  # lexemes
# After a space, "in" and the like are not units. Without a space, "10m" and "20s" are ambiguous.
_UNITS_ONLY_IF_JOINED, _UNITS_ONLY_IF_SPACED = ("in", "pm", "em", "st"), ("m", "s")


class _Suffix(NamedTuple):
    unit: Unit | None
    end: int
    factor: int = 1
    addition: Fraction = Fraction(0)


class _Reader:
    """Parses the quantities in a text, split into lexemes: digit runs, letter runs and symbols."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans = [match.span() for match in _LEXEME.finditer(text)]
        self._words = [text[start:end].lower() for start, end in self._spans]

    def quantities(self) -> Iterator[Expression]:
        free = 0
        for place in range(len(self._words)):
            if place >= free and (read := self._starts_number(place) and self._read(place, free)):
                expression, free = read
                yield expression

    def _word(self, place: int) -> str:
        return self._words[place] if 0 <= place < len(self._words) else ""

    def _written(self, start: int, end: int) -> str:
        is_inside = 0 <= start < end <= len(self._words)
        return self._text[self._spans[start][0] : self._spans[end - 1][1]] if is_inside else ""

    def _is_joined(self, place: int) -> bool:
        """Return whether a lexeme follows the previous lexeme without a space."""
        return 0 < place < len(self._words) and self._spans[place - 1][1] == self._spans[place][0]

    def _is_hyphen(self, place: int) -> bool:
        return self._word(place) == "-" and self._is_joined(place) and self._is_joined(place + 1)

    def _starts_number(self, place: int) -> bool:
        word = self._words[place]
        if word == "a":  # "a quarter of a million", but not "a quarter" of a year
            return self._word(place + 1) == "quarter" and (
                self._word(place + 2) in english.SCALES
                or self._words[place + 2 : place + 4] == ["of", "a"]
            )
        is_ordinal = self._is_joined(place + 1) and self._word(place + 1) in english.ORDINAL_ENDINGS
        return bool(_NUMBER_WORD.fullmatch(word)) and not is_ordinal

    def _read(self, first: int, free: int) -> tuple[Expression, int] | None:
        """Parse the quantity whose number starts at the lexeme ``first``.

        Return the quantity and the index of the next unconsumed lexeme. Lexemes before ``free`` are
        already consumed.
        """
        value, last = self._number(first)
        is_spelt = self._word(first).isalpha()
        if is_spelt and self._is_hyphen(last) and read_ordinal(self._word(last + 1)):
            return None  # "twenty-first"
        start, sign, unit = self._prefix(first, free)
        if value is not None:
            scale, last = self._scale(first, last, bool(unit))
            value *= sign * scale
        suffix = self._suffix(last)
        end = suffix.end
        if unit and not (suffix.unit and suffix.unit.noun == unit.noun):
            end = last
        else:
            unit = unit if unit and unit.currency else suffix.unit  # "$5 Canadian dollars"
            value = None if value is None else value * suffix.factor + suffix.addition
        extent = self._spans[start][0], self._spans[end - 1][1]
        if value is None or _VAGUE.fullmatch(self._word(end)) or self._is_vague(first, end):
            return Expression(*extent, Kind.UNREAD), end
        part_start = self._spans[start if sign < 0 else first][0]
        part = Part(part_start, self._spans[last - 1][1], plain_number(value))
        is_bare = (start, end) == (first, first + 1) and self._word(first).isdecimal()
        kind = Kind.YEAR if is_bare and self._may_be_year(first) else Kind.NUMBER
        noun, _, currency = unit or (None, False, None)
        return Expression(*extent, kind, part.value, (part,), noun, currency), end

    def _number(self, first: int) -> tuple[Fraction | None, int]:
        """Return the longest number starting at ``first`` (`None` if unreadable) and its end."""
        words, ends = [self._words[first]], [first + 1]
        while len(words) < _LONGEST_NUMBER:
            place = ends[-1]
            has_hyphen = self._is_hyphen(place) and (words[-1] + self._word(place + 1)).isalpha()
            word = self._word(place := place + has_hyphen)
            if not (_NUMBER_WORD.fullmatch(word) or english.WITHIN_A_NUMBER.fullmatch(word)):
                break
            words.append(word)
            ends.append(place + 1)
        is_between = self._word(first - 1) == "between" and words.count("and") == 1
        for size in range(words.index("and") if is_between else len(words), 0, -1):
            # In "two hundred and three hundred", "two hundred and three" is no number.
            is_cut = self._word(ends[size - 1]) in english.SCALES and "and" in words[:size]
            if not is_cut and (value := read_cardinal(words[:size])) is not None:
                return None if _is_code(words[0]) else exact(value), ends[size - 1]
        return None, first + 1

    def _prefix(self, first: int, free: int) -> tuple[int, int, Unit | None]:
        """Parse a minus sign and a currency before the number at lexeme ``first``, as in "-$5".

        Return the index at which the quantity starts, the sign (1 or -1), and the currency or
        `None`. Lexemes before ``free`` are already consumed.
        """
        start, sign, unit = first, 1, None
        if first > free and self._is_minus(first - 1):
            start, sign = first - 1, -1
        for size in range(min(_LONGEST_SIGN, start - free), 0, -1):
            written = self._written(start - size, start)
            is_article = size > 1 and not self._is_joined(start - 1) and written[:2].lower() == "a "
            if not is_article and (unit := currency_sign(written)):
                start -= size
                break
        if unit and sign > 0 and start > free and self._is_minus(start - 1):
            start, sign = start - 1, -1
        return start, sign, unit

    def _is_minus(self, place: int) -> bool:
        before = self._word(place - 1)
        if self._word(place) in english.SIGNS:  # In "ten minus three" it is an operator.
            return not _NUMBER_WORD.fullmatch(before) and before not in ("or", "/")
        follows_word = self._is_joined(place) and before[-1].isalnum()
        is_dash = follows_word or before in ("-", "%", TAKEN) or before[:1].isdigit()
        return self._word(place) == "-" and self._is_joined(place + 1) and not is_dash

    def _scale(self, first: int, end: int, is_money: bool) -> tuple[int, int]:
        """Parse a scale suffix, as in "$5M" or "40k", after the lexemes ``first`` to ``end``.

        Return the multiplier, which is 1 if there is no suffix, and the index after the suffix.
        """
        suffix, written, following = (
            self._word(end),
            self._written(end, end + 1),
            self._word(end + 1),
        )
        if self._is_hyphen(end) and following in english.SCALES:  # "a $5-million grant"
            return english.SCALES[following], end + 2
        if suffix not in english.SCALE_SUFFIXES or not self._word(end - 1)[-1].isdigit():
            return 1, end
        if self._is_hyphen(end + 1) and not self._is_joined(end):  # "$5 T-shirts"
            return 1, end
        counted = unit_named(self._written(end + 1, end + 2))
        is_sure = is_money or suffix in ("mil", "bil", "tn", "tln", "trn") or following == "people"
        is_sure |= bool(counted and counted.is_money)
        if not is_sure and self._is_joined(end) and written in ("k", "K", "M", "B"):
            # "3M", "4K" and "221B" are names, unless they count a plural noun.
            lemmas = lemmas_by_pos(following)
            is_plural = lemmas.keys() == {"n"} and following not in lemmas["n"]
            is_long = len(self._word(first)) > 1 and (written != "B" or "." in self._word(first))
            is_sure = written == "k" or is_plural or is_long
        return (english.SCALE_SUFFIXES[suffix], end + 1) if is_sure else (1, end)

    def _suffix(self, start: int) -> _Suffix:
        """Parse the unit after a number, and any continuation such as "million" or "and a half"."""
        written = self._written(start, start + 1)
        if written.isupper() and written[0] in "KMB" and (money := currency_sign(written[1:])):
            return _Suffix(
                money, start + 1, english.SCALE_SUFFIXES[written[0].lower()]
            )  # "30 MUSD"
        has_article = self._word(start - 1) == "half" and self._word(start) in ("a", "an")
        unit, end = self._unit(start + has_article)
        if not unit:
            return _Suffix(None, start)
        if unit.is_money and self._word(end) in english.SCALES:  # "75 USD million"
            return _Suffix(unit, end + 1, english.SCALES[self._word(end)])
        if self._words[end : end + 3] == ["and", "a", "half"]:
            return _Suffix(unit, end + 3, addition=Fraction(1, 2))
        return _Suffix(unit, end)

    def _unit(self, start: int) -> tuple[Unit | None, int]:
        """Return the unit after a number, and the unit's end index. "km/ms" is one unit."""
        first = start + self._is_hyphen(start)
        for end in range(min(first + _LONGEST_UNIT, len(self._words)), first, -1):
            written = self._written(first, end)
            excluded = _UNITS_ONLY_IF_SPACED if self._is_joined(start) else _UNITS_ONLY_IF_JOINED
            if written.lower() in excluded or not (unit := unit_named(written)):
                continue
            if unit.is_money and self._word(end)[:1].isdigit() and currency_sign(written):
                break  # It is the next number's: "3 USD50 cards".
            divisor = self._word(end) == "/" and unit_named(self._written(end + 1, end + 2))
            return (Unit(f"{unit.noun} per {divisor.noun}"), end + 2) if divisor else (unit, end)
        return None, start

    def _is_vague(self, first: int, end: int) -> bool:
        """Whether a number is part of "several hundred", "twenty-odd" or "one-time"."""
        word = self._word(first)
        if word in english.SCALES and self._word(first - 1) not in english.BEFORE_ONE:
            return True
        if word == "half" and end == first + 1:  # "half the men", "the second half"
            return self._word(end) != "of"
        following = self._word(end + 1)
        is_open = following in ("odd", "something", "ish") or word == "one" or word == "zero"
        return self._is_hyphen(end) and end == first + 1 and is_open and following != "to"

    def _may_be_year(self, place: int) -> bool:
        """Return whether a bare number may be a year.

        A number that labels the preceding noun, as in "room 2012", is not a year.
        """
        before = self._word(
            place - 1 - (self._word(place - 1) == "." and self._word(place - 2) == "no")
        )
        lemmas = lemmas_by_pos(before) if before.isalpha() and before not in CLOSED else {}
        is_noun = before in lemmas.get("n", ()) and not lemmas.keys() & {"a", "r"}
        is_label = before in ("#", "no") or (
            is_noun and word_classes.TIME not in wordnet.first_classes(before, "n", 2)
        )
        return is_year(int(self._word(place)[:5])) and not is_label


def _is_code(digits: str) -> bool:
    """Whether digits are a label or a date rather than a number: "007", "24/7", "9/11"."""
    if fraction := _FRACTION.fullmatch(digits):
        return not (int(fraction[1]) < int(fraction[2]) and int(fraction[2]) in _DENOMINATORS)
    return re.match("0[0-9]", digits) is not None


def quantities(text: str) -> Iterator[Expression]:
    """Yield each number in a text with its unit, in order.

    This function does not check whether a number is part of a longer word or expression.
    """
    return _Reader(text).quantities()
