import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document, DrtsError, read_tree
from drts_allennlp.text import split
from drts_allennlp.text.numbers import phrase_at, read_cardinal, read_date
from drts_allennlp.text.spans import find_spans, token_offsets, with_spans
from tests.strategies import trees


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (read_cardinal, "about [640,000] people", 640_000),
        (read_cardinal, "$ [2.5 million] and more", 2_500_000),
        (read_cardinal, "$ [1.2 trillion]", 12 * 10**11),
        (read_cardinal, "[two trillion]", 2 * 10**12),
        (read_cardinal, "[two dozen] eggs", 24),
        (read_cardinal, "[11.5] cents", 11.5),
        (read_cardinal, "[Twenty-five] men", 25),
        (read_cardinal, "and [two hundred and six] and", 206),
        (read_cardinal, "in 2004 [three] died", 3),
        (read_cardinal, "[hundreds] died", None),
        (read_cardinal, "[1,5] metres", None),
        (read_cardinal, "[1/0]", None),
        (read_cardinal, "[1e999999999]", None),
        (read_date, "on [July 4 , 2004] ,", "2004-07-04"),
        (read_date, "on [4 July 1776] .", "1776-07-04"),
        (read_date, "on [Sept. 11] .", "XXXX-09-11"),
        (read_date, "on [February 29]", "XXXX-02-29"),
        (read_date, "in [December 2004]", "2004-12"),
        (read_date, "last [May] .", "XXXX-05"),
        (read_date, "in [July] 39 died", "XXXX-07"),
        (read_date, "in [1915] ;", "1915"),
        (read_date, "in [15] years", None),
    ],
)
def test_a_number_is_read_from_any_of_its_tokens(read, text, value):
    before, inside, after = (part.split() for part in text.replace("]", "[").split("["))
    start, end = len(before), len(before) + len(inside)
    for place in range(start, end):
        assert phrase_at(before + inside + after, place, read) == (start, end, value)


NUMERALS = "1 31 0000 may Sept. . , two and million trillion - ٣ point"


@given(st.lists(st.sampled_from(NUMERALS.split()), min_size=1))
def test_any_tokens_give_a_phrase_that_holds_the_anchor(tokens):
    for read in (read_cardinal, read_date):
        start, end, _ = phrase_at(tokens, len(tokens) // 2, read)
        assert start <= len(tokens) // 2 < end


@given(st.text(" \t\r\n\xa0\u2028\x1c.,'’“—(aB1é他😀", max_size=40) | st.text(max_size=20))
def test_offsets_refer_to_the_text_as_given(text):
    try:
        document = split(Document(text=text))
    except DrtsError:
        assert not text.strip()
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
