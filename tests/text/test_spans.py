import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from drts_allennlp import Document, DrtsError, read_tree
from drts_allennlp.text import split
from drts_allennlp.text.spans import find_spans, is_blank, token_offsets, with_spans
from drts_allennlp.text.values import value_phrases
from tests.strategies import trees


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("about [640,000] people", [640_000]),
        ("$ [2.5 million] and more", [2_500_000]),
        ("$ [1.2 trillion] , £ [7bn] , € [4 m] , [9] m", [12 * 10**11, 7 * 10**9, 4 * 10**6, 9]),
        ("[two dozen] eggs", [24]),
        ("[Twenty-five] men", [25]),
        ("and [two hundred and six] and", [206]),
        ("between [four hundred] and [five hundred]", [400, 500]),
        ("[5] - [10 million] or [900] to [2 million]", [5 * 10**6, 10**7, 900, 2 * 10**6]),
        ("[half a billion] , [a quarter of a million]", [5 * 10**8, 250_000]),
        ("[2 3/4] , [1¼] , [three quarters] , [six and a half]", [2.75, 1.25, 0.75, 6.5]),
        ("a third man , [one] second", [1]),
        ("[minus seven] , [-0.5]", [-7, -0.5]),
        ("in [2004] [three] died", [2004, 3]),
        ("hundreds , 1,5 , 1/0 , 1e999999999", []),
        ("on [July 4 , 2004] ,", ["2004-07-04"]),
        ("on the [21st of July 1776] .", ["1776-07-21"]),
        ("on [June the first] or [Sept. 11] .", ["XXXX-06-01", "XXXX-09-11"]),
        ("in [December 2004] , last [May] .", ["2004-12", "XXXX-05"]),
        ("in [July] [39] died ; [20] may march", ["XXXX-07", 39, 20]),
        ("[1999-01-02] , [25.12.2001] , [12/25/2001]", ["1999-01-02", *["2001-12-25"] * 2]),
        ("05/06/2007 , 2007-13-01 , [05/05/2007]", ["2007-05-05"]),
    ],
)
def test_numbers_and_dates(text, values):
    tokens = text.split()
    starts = [place for place, token in enumerate(tokens) if token[0] == "["]
    ends = [place for place, token in enumerate(tokens, 1) if token[-1] == "]"]
    expected = list(zip(starts, ends, values, strict=True))
    assert value_phrases([token.strip("[]") for token in tokens]) == expected


NUMERALS = "1 31 0000 May Sept. . , two and million a half of minus 1/2 ½ thirds - ٣ $ m k"


@given(st.lists(st.sampled_from(NUMERALS.split()), min_size=1))
def test_phrases_never_overlap(tokens):
    bounds = [bound for start, end, _ in value_phrases(tokens) for bound in (start, end)]
    assert [0, *bounds, len(tokens)] == sorted([0, *bounds, len(tokens)])


@given(
    st.text(" \t\r\n\xa0\u2028\x1c.,'’“—(aB1é他😀\u200b\xad\u0301ﬁ[]-", max_size=40)
    | st.text(max_size=20)
)
@example("\u200b\u0301.")
def test_offsets_refer_to_the_text_as_given(text):
    try:
        document = split(Document(text=text))
    except DrtsError:
        assert is_blank(text)
        return
    result = [[text[start:end] for start, end in row] for row in token_offsets(document)]
    assert result == list(map(list, document.sentences))


def test_the_words_of_each_kind_of_clause():
    document = split(Document(text="It rained.\r\n  New\nYork never sold 2 million cars."))
    tree = read_tree(
        "SDRS( K1( DRS( now( T1 ) new_york( X1 ) rained( E1 ) ) ) K2( DRS( NOT( DRS( sold( E2 ) "
        "Agent( E2 X1 ) cars( X2 ) Card( X2 CARD_NUMBER ) ) ) ) ) RESULT( K1 K2 ) )"
    )
    spans = {str(clause): span for clause, span in find_spans(tree, document).items()}
    assert spans["b1 new_york x1"].words == "New\nYork"
    assert (spans["b1 new_york x1"].sentence, spans["b1 new_york x1"].tokens) == (1, (0, 2))
    assert spans["b3 Agent e2 x1"].words == "sold"
    assert spans["b2 NOT b3"].words == "sold 2 million cars"
    assert spans['b3 Card x2 "CARD_NUMBER-0"'].value == 2_000_000
    assert spans["b1 now t1"] is spans["b0 DRS b1"] is None


def test_tokens_that_are_not_the_texts_have_no_characters():
    document = Document((("owl", "-LRB-"),), text="owl (")
    (span,) = find_spans(read_tree("DRS( owl( X1 ) )"), document).values()
    assert (span.tokens, span.characters, span.words) == ((0, 1), None, "owl")


@given(trees(), st.data())
def test_stored_spans_are_not_trusted(tree, data):
    document = Document((("at", "2"), ("owl",)))
    span = st.fixed_dictionaries(
        {"sentence": st.integers(-1, 2), "tokens": st.lists(st.integers(-1, 3), max_size=2)}
    )
    stored = [data.draw(span | st.none()) for _ in find_spans(tree, document)]
    for result in filter(None, find_spans(with_spans(tree, stored, document), document).values()):
        assert 0 <= result.tokens[0] < result.tokens[1] <= len(document.sentences[result.sentence])
