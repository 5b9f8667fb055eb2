import pytest

from drts_allennlp import Document, DrtsError, Limits
from drts_allennlp.text import Lemmatizer, respell, split, splitting
from drts_allennlp.text.spelling import plain_tokens


def test_tokens_are_those_of_the_gmb():
    text = "The long-running U.S. talks didn't\r\nend. Max's did.\n\nA headline"
    assert [" ".join(sentence) for sentence in split(Document(text=text)).sentences] == [
        "The long-running U.S. talks did n't end .",
        "Max 's did .",
        "A headline",
    ]


def test_new_words_do_not_pile_up(monkeypatch):
    most = len(splitting._tokenizer.__wrapped__().vocab) + 1000
    monkeypatch.setattr(splitting, "_MOST_WORDS", most)
    for text in range(30):
        words = tuple(f"w{text}x{number}" for number in range(100))
        assert split(Document(text=" ".join(words))).sentences == (words,)
        assert len(splitting._tokenizer().vocab) <= most + 100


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


@pytest.mark.parametrize(
    "text",
    [
        'The cook left. | "We are closed," he said. | “Why?” a guest asked.',
        "She won Game No. 7 in the U.S. | It was in Jan. 1990.",
        "We need:\n|* Flour\n|* Two eggs\n|Mix them well.",
        "1) Turn left.\n|2) Stop at\n   Gate B.",
        "(a) The tenant must keep the Common\n    Areas clean.\n|(b) Pets are not allowed.",
        "Storm Warning\n|The coast guard closed every harbour between the cape and\nPort Louis.",
        "The mayor has met\nJohn Smith twice.",
        "It sank.[12][13] | Nobody knows. [citation needed] | Divers wait... | The sea is rough.",
        'He said: "' + "It rained all day and night. | " * 9 + 'We left." | They stayed.',
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_sentence_ends(text, line_end):
    sentences = split(Document(text=text.replace("|", "").replace("\n", line_end))).sentences
    assert list(map("".join, sentences)) == "".join(text.split()).split("|")


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("We can\u00b4t go\u200b, \ufeffZoe\u0308.", "We cannot go, Zoë."),
        ("It\u02bcs a \ufb02at, isn`t it", "It's a flat, is not it"),
        ("I did\u200bnot re\u200bmem\xadber", "I did not remember"),
        ("WE WON'T VISIT PARIS OR NATO.", "We will not visit Paris or NATO."),
        ("The US will NEVER pay $2 bn", "The US will never pay $2 billion"),
    ],
)
def test_a_model_sees_the_usual_spelling(typed, usual):
    (ours,), (theirs,) = (split(Document(text=text)).sentences for text in (typed, usual))
    assert plain_tokens(ours) == theirs
