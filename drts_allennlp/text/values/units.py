"""The names and symbols of currencies and units, from Unicode's CLDR by way of Babel."""

from collections import defaultdict
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from drts_allennlp.english import word_classes
from drts_allennlp.english.numbers import CENTS
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos

_MEASURES = {word_classes.QUANTITY, word_classes.TIME}
_CACHED_WORDS = 5000
_IN_USE = date(2000, 1, 1), date.max  # A currency counts if it was legal tender in this period.
# Common signs that CLDR's English lacks.
_OTHER_SIGNS = {"c$": "CAD", "s$": "SGD", "au$": "AUD", "mex$": "MXN", "rmb": "CNY"}
_SHARED_SIGNS = ("$", "¥")  # Several currencies share each of these symbols.
_CODES_THAT_ARE_WORDS = ("ALL", "AMD", "BOB", "CUP", "DEM", "ESP", "MAD", "PEN", "TOP", "TRY")
# Any other single letter after a number is more often a label: "5G", "221B", "3D".
_LETTERS = ("g", "h", "l", "L", "m", "s", "t", "V", "W")


class Unit(NamedTuple):
    """A unit of measure or a currency.

    ``noun`` is the singular noun, and ``currency`` is the ISO 4217 code if the currency is certain.
    """

    noun: str
    is_money: bool = False
    currency: str | None = None


def currency_sign(text: str) -> Unit | None:
    """Return the currency of a sign or a code, which may stand before or after its number.

    Examples:
        >>> [currency_sign(sign)[::2] for sign in ("HK$", "CHF", "$")]
        [('dollar', 'HKD'), ('franc', 'CHF'), ('dollar', None)]
    """
    key = text.replace(" ", "").replace(".", "").lower()
    is_word = key.isalpha() and not text.isupper() and bool(lemmas_by_pos(key))
    return None if is_word or text.startswith(".") else _currencies()[0].get(key)


def unit_named(text: str) -> Unit | None:
    """Return the unit or currency that ``text`` names when it follows a number, or `None`.

    Examples:
        >>> [unit_named(name).noun for name in ("lbs", "square metres", "Swiss francs", "%")]
        ['pound', 'square metre', 'franc', 'percent']
    """
    name = " ".join(text.replace("-", " ").lower().split())
    names, symbols = _measures()
    if name in CENTS:
        return Unit(CENTS[name], is_money=True)
    if money := currency_sign(text) or _currencies()[1].get(name.replace(".", "")):
        return money
    if noun := names.get(name):
        # CLDR also has units such as "fun" and "chain".
        is_known = measure_noun(name) or noun in ("barrel", "knot", "percent", "pixel", "stone")
        is_measure = is_known or " " in name or not lemmas_by_pos(name)
        return Unit(noun) if is_measure else None
    is_word = _is_common_word(name) or name in lemmas_by_pos(name).get("n", ())  # "has", "bus"
    noun = symbols.get(text) or (
        None if is_word or len(text) < 3 else symbols.get(text.removesuffix("s"))
    )
    if not noun and len(text) > 1 and not _is_common_word(name):
        noun = symbols.get(name)  # "KM", "Kg"
    return Unit(noun) if noun else None


@lru_cache(_CACHED_WORDS)
def measure_noun(word: str) -> str | None:
    """Return a noun's lemma, if one of its first two senses in WordNet is a measure."""
    lemmas = reversed(lemmas_by_pos(word).get("n", ()))
    return next((n for n in lemmas if wordnet.first_classes(n, "n", 2) & _MEASURES), None)


def _is_common_word(word: str) -> bool:
    """Whether a word is often a verb, an adjective or an adverb, as "won" and "real" are."""
    others = ((pos, lemmas) for pos, lemmas in lemmas_by_pos(word).items() if pos != "n")
    return any(wordnet.frequency(lemma, pos) for pos, lemmas in others for lemma in lemmas)


@cache
def _currencies() -> tuple[dict[str, Unit], dict[str, Unit]]:
    """Return two currency tables with lower-case keys: by symbol or code, and by name."""
    from babel import Locale, numbers

    english = Locale("en")
    codes = {
        c for t in english.territories for c in numbers.get_territory_currencies(str(t), *_IN_USE)
    }
    units, names, by_noun = {}, {}, defaultdict(set)
    for code in sorted(codes):
        forms = [numbers.get_currency_name(code, n, english).lower() for n in (1, 2)]
        units[code] = Unit(forms[0].split()[-1], True, code)
        for form in forms:
            names[form] = units[code]
            by_noun[form.split()[-1]].add(units[code])
    for noun, sharing in by_noun.items():
        unit = min(sharing)
        if noun.isalpha() and (unit.noun == "pound" or not _is_common_word(noun)):
            names.setdefault(noun, unit if len(sharing) == 1 else unit._replace(currency=None))
    signs = {code.lower(): units[code] for code in codes - set(_CODES_THAT_ARE_WORDS)}
    symbols = {sign.lower(): c for c, sign in english.currency_symbols.items() if sign != c}
    symbols |= {f"{code[:2].lower()}$": code for code in codes if units[code].noun == "dollar"}
    signs |= {sign: units[code] for sign, code in (symbols | _OTHER_SIGNS).items() if code in units}
    return signs | {sign: signs[sign]._replace(currency=None) for sign in _SHARED_SIGNS}, names


@cache
def _measures() -> tuple[dict[str, str], dict[str, str]]:
    """Return two tables of unit nouns: by name (American and British spelling), and by symbol."""
    from babel import Locale

    names: dict[str, str] = {"per cent": "percent", "metric ton": "tonne", "metric tons": "tonne"}
    symbols: dict[str, str] = {"h": "hour", "s": "second", "l": "liter"}
    for locale in ("en", "en_GB"):
        # Babel's public `format_unit` gives the same patterns, one slow call at a time.
        for by_length in Locale.parse(locale)._data["unit_patterns"].values():
            long, short = (
                [
                    forms[count].replace("{0}", "").strip()
                    for count in ("one", "other")
                    if count in forms
                ]
                for forms in (by_length.get(length, {}) for length in ("long", "short"))
            )
            for name in long:
                names.setdefault(name.replace("-", " ").lower(), long[0])
            for symbol in short if long else ():
                if len(symbol) > 1 or symbol in _LETTERS or not symbol.isalpha():
                    symbols.setdefault(symbol, long[0])
    return names, symbols
