from hypothesis import example, given
from hypothesis import strategies as st

from drts_allennlp import Document, DrtsError, read_tree
from drts_allennlp.text import split
from drts_allennlp.text.spans import find_spans, is_blank, token_offsets, with_spans
from tests.strategies import trees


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
