"""The SBN of the small PMB model keeps decades, approximations and currencies."""

import re

import pytest

from drts_allennlp import Parser


@pytest.fixture(scope="module")
def parser():
    return Parser.load("pmb-en")


@pytest.mark.parametrize(
    ("text", "decades"),
    [
        ("The trade had ended by the 1980s.", ["198X"]),
        ("In the 1920s and 1930s, many farms closed.", ["192X", "193X"]),
    ],
)
def test_a_decade_is_kept(parser, text, decades):
    sbn = str(parser(text).sbn)
    assert all(
        f"YearOfCentury '{decade}'" in sbn or f"{decade[:3]}0s." in sbn for decade in decades
    )


@pytest.mark.parametrize(
    ("hedge", "role"), [("about ", "APX"), ("around ", "APX"), ("", "EQU")], ids=str.strip
)
@pytest.mark.parametrize(("amount", "value"), [("$2 million", 2_000_000), ("$75", 75)])
def test_an_approximate_sum_is_no_equation(parser, hedge, role, amount, value):
    assert f"{role} {value}" in str(parser(f"The repairs cost {hedge}{amount}.").sbn)


@pytest.mark.parametrize("text", ["It cost {}40.", "He paid {}500.", "The fine was {}6 million."])
@pytest.mark.parametrize(
    ("sign", "noun"), [("$", "dollar"), ("€", "euro"), ("£", "pound"), ("¥", "yen")]
)
def test_a_currency_sign_gives_its_currency(parser, text, sign, noun):
    assert re.search(
        rf"{noun}\.n\.\d+( [A-Z]\S+ [-+]\d+)* Quantity", str(parser(text.format(sign)).sbn)
    )
