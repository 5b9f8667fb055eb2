"""HTML and Markdown say what a browser shows."""

import pytest

from drts_allennlp import Document, DrtsError
from drts_allennlp.corpora.collections import files_of, read_files
from drts_allennlp.corpora.markup import read_html, read_markdown
from drts_allennlp.text import split
from drts_allennlp.text.constants import copies
from drts_allennlp.text.values import sentence_values


def texts(read, source):
    return [record.fields["text"] for record in read(source, "a")]


@pytest.mark.parametrize("read", [read_html, read_markdown])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("He did <del>not</del> stay.", "He did stay."),
        ("He <s>left</s><strike>ran</strike><ins>stayed</ins>.", "He stayed."),
        ('He did <span style="Text-Decoration: Line-Through">not</span> stay.', "He did stay."),
        ("It is 10<sup>3</sup> or 10<sup>-2</sup> m<sup>2</sup>.", "It is 10³ or 10⁻² m²."),
        ("The 2<sup>nd</sup> has 2<sup>n</sup>.<sup>[4]</sup>", "The 2nd has 2^n.[4]"),
        ("H<sub>2</sub>O is 101<sub>2</sub>.", "H2O is 101₂."),
        ("A <big>big</big> <my-tag>new</my-tag> <label>dog</label>.", "A big new dog."),
        ("He did <b hidden>not</b> stay.", "He did stay."),
        ('He did <i style="color: red; DISPLAY : None !important">not</i> stay.', "He did stay."),
        ('He did <i style="display: none; display: inline">not</i> stay.', "He did not stay."),
        ('He did <i style="visibility:hidden"><b>not</b></i> stay.', "He did stay."),
        ("It is <math><msup><mn>10</mn> <mn>3</mn></msup></math>.", "It is 10³."),
        ("Add <math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.", "Add 1 1/2."),
        ("<math><msup><mn>2</mn><mi>n</mi></msup><annotation>TeX</annotation></math>", "2^n"),
        ("An <svg><text>x</text></svg>owl<!-- no -->.", "An owl."),
    ],
)
def test_an_element_within_a_line(read, source, text):
    assert texts(read, source) == [text]


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>T</title><body><p>One.<p>Two.",
        "<head><meta charset=utf-8><p>One.</p>Two.",
        "<table><tr><td>One.<td>Two.</table>",
        "<dl><dt>One.<dd>Two.</div></b>",
    ],
)
def test_tags_that_may_be_left_out(page):
    assert texts(read_html, page) == ["One.", "Two."]


def test_a_block_has_its_line():
    assert [r.location.line for r in read_html("<p>a\n\n<ul>\n<li>b", "a")] == [1, 4]
    assert [r.location.line for r in read_markdown("a\n\n<div>\n<p>b\n\n- c", "a")] == [1, 4, 6]


def test_struck_words_and_deep_lists_in_markdown():
    assert texts(read_markdown, "He did ~~not~~ stay.") == ["He did stay."]
    items = "".join(f"{'  ' * depth}- Item {depth}\n" for depth in range(60))
    assert texts(read_markdown, f"{items}\nEnd.") == [*(f"Item {n}" for n in range(60)), "End."]


@pytest.mark.parametrize(("read", "opening"), [(read_html, "<div>"), (read_markdown, "> ")])
def test_nesting_past_the_limit_is_refused_and_not_cut(read, opening):
    with pytest.raises(DrtsError, match="a:2: has over"):
        texts(read, f"\n{opening * 5000}Deep.\n\nEnd.")


def test_a_page_without_text_is_named_in_its_folder(write, tmp_path):
    write("a.html", "<script>x()</script>"), write("b.html", "<p>Hi.")
    assert [r.problem for r in read_files(files_of([str(tmp_path)]))] == ["holds no text", None]


def test_raised_digits_are_a_power_or_a_footnote():
    first, second = split(Document(text="The report² says so.³ It has 10³ or 1½ parts.")).sentences
    assert first == ("The", "report", "²", "says", "so", ".", "³")
    assert [phrase.value for phrase in sentence_values(second)] == [1000, 1.5]
    assert [copy.value for copy in copies(second) if copy.rule == "number"] == ["1000", "1.5"]


def test_a_style_sheet_hides_words_by_its_cascade():
    rules = "p .a, :bad { display: none } .b { display: none } #c { display: inline }"
    rules += " .d { display: none } @media print { .e { display: none } }"
    words = "<i class=b>One</i> <i class=d id=c>Two</i> <i class=e>Three</i><div class=b>x</div>"
    assert texts(read_html, f"<style>{rules}</style><div>{words}.</div>") == ["Two Three."]


def test_misnested_foreign_elements_are_no_error():
    assert texts(read_html, "<p>Hi.</p><table><svg><html><math><select>") == ["Hi."]


@pytest.mark.parametrize("tag", ["title", "script", "s", "table", "textarea", "T", "select"])
@pytest.mark.parametrize("start", ["The ", ""])
def test_a_tag_that_markdown_only_mentions_loses_no_words(tag, start):
    text = " ".join(texts(read_markdown, f"{start}<{tag}> tag broke. Ann fixed it.\n\nEnd."))
    assert text.endswith("tag broke. Ann fixed it. End.")
    assert not start or text.startswith(f"The <{tag}> tag")


def test_a_hidden_element_may_hold_blocks_of_markdown():
    assert texts(read_markdown, "<div hidden>\n\nOne.\n\n</div>\n\nTwo.") == ["Two."]


@pytest.mark.parametrize(
    "matter",
    [
        "---\nnav-order: 2\n---",
        "---\n# generated\n\ntitle: A\ntags:\n- b\n...",
        '---\r\n"last update": x\r\n---\r',
        "+++\ntitle = 'A'\n+++",
    ],
)
def test_front_matter_is_no_prose(matter):
    assert texts(read_markdown, f"{matter}\nEnd.") == ["End."]


def test_prose_between_two_rules_is_no_front_matter():
    assert texts(read_markdown, "---\n# Title\n\nIt rained.\n\n---\n") == ["Title", "It rained."]
