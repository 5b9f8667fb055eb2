"""Formats a number as a spreadsheet displays it."""

import re
from decimal import ROUND_HALF_UP, Decimal

# Quoted text, an escaped character, padding, a currency such as [$€-407], a colour, or a character.
_PIECE = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[\$([^-\]]*)[^\]]*\]|\[\w+\]|(.)', re.DOTALL)
_SUPPORTED = frozenset("0#?,.%$€£¥-+(): ")
_LARGEST = 10**15  # Excel keeps 15 digits.


def formatted(number: float, code: str) -> str:
    """Format a number according to an Excel number format ``code``.

    Fraction and scientific formats are not supported, and give the unformatted number.

    Examples:
        >>> [formatted(7, code) for code in ("000", "General", '"ID-"00-00', "$#,##0.00", "0%")]
        ['007', '7', 'ID-00-07', '$7.00', '700%']
    """
    plain, sections = str(number) if isinstance(number, int) else f"{number:.15g}", code.split(";")
    has_section = number < 0 and len(sections) > 1
    pieces = _PIECE.findall(sections[has_section])
    signs = "".join(sign for *_, sign in pieces)
    whole_code, _, fraction_code = re.sub("[^0#?,.]", "", signs).partition(".")
    is_simple = _SUPPORTED.issuperset(signs) and not (whole_code + fraction_code).endswith(",")
    if not is_simple or not whole_code.strip(",") or not abs(number) < _LARGEST:
        return plain
    value = abs(Decimal(plain)) * 100 ** signs.count("%")
    rounded = value.quantize(Decimal(10) ** -min(len(fraction_code), 9), ROUND_HALF_UP)
    whole, _, fraction = f"{rounded:{',' * (',' in whole_code)}f}".partition(".")
    whole = whole.lstrip("0").zfill(whole_code.count("0"))
    fraction = fraction.rstrip("0").ljust(fraction_code.count("0"), "0")
    # Digits fill the places from the right, and the first place takes all that are left.
    places, shown = len(whole_code.replace(",", "")), []
    for *texts, sign in pieces:
        if sign == ".":
            shown.append(f".{fraction}" if fraction else "")
        elif sign in ("0", "#", "?") and places:
            places -= 1
            cut = max(len(whole) - places, 0)
            shown.append(whole[:cut])
            whole = whole[cut:]
        elif sign not in ("0", "#", "?", ","):
            shown.append("".join(texts) + sign)
    is_marked = has_section and not {"-", "("}.isdisjoint("".join(shown))  # and not only red
    return "-" * (number < 0 and not is_marked) + "".join(shown).strip()
