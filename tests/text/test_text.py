import pytest

from drts_allennlp import Document, DrtsError, Limits
from drts_allennlp.text import Lemmatizer, respell, split, splitting


def test_tokens_are_those_of_the_gmb():
    text = "The long-running U.S. talks didn't\r\nend. Max's did.\n\nA headline"
    assert [" ".join(sentence) for sentence in split(Document(text=text)).sentences] == [
        "The long-running U.S. talks did n't end .",
        "Max 's did .",
        "A headline",
    ]


def test_new_words_do_not_pile_up(monkeypatch):
    most = len(splitting._pipeline.__wrapped__().vocab) + 1000
    monkeypatch.setattr(splitting, "_MOST_WORDS", most)
    for text in range(30):
        words = tuple(f"w{text}x{number}" for number in range(100))
        assert split(Document(text=" ".join(words))).sentences == (words,)
        assert len(splitting._pipeline().vocab) <= most + 100


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("a b c d", "limit of 3 tokens")])
def test_refusals(text, cause):
    with pytest.raises(DrtsError, match=cause):
        split(Document(text=text), Limits(tokens=3))


def test_lemmas_come_from_the_table_then_the_library():
    lemmatizer = Lemmatizer(["Russian russia", "Russian russian"])
    document = lemmatizer(Document((("Owls", "chased", "Russian", "Nations"),)))
    assert document.lemmas == (("owl", "chase", "russia", "nations"),)


def test_a_model_sees_one_spelling():
    assert list(map(respell, ["(", "\u201c", "``", "n\u2019t"])) == ["-LRB-", '"', '"', "n't"]
