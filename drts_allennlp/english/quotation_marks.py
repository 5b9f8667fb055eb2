"""Quotation marks, as people type them."""

from drts_allennlp.english.lists import words

OPENING, CLOSING = words("“ „ `` «"), words("” '' »")
DOUBLE = OPENING | CLOSING | {'"'}
SINGLE = words("' ‘ ’")
QUOTATION_MARKS = DOUBLE | SINGLE
