import json
import os
import shutil

import pytest
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests.places import FIXTURES

FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync
    disable-component-update disable-dev-shm-usage window-size=1200,900"""
MARKUP = "</p><script>document.title='broken'</script><img/src=x>'\""


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    with Chrome(options, ChromeService(shutil.which("chromedriver"))) as chrome:
        yield chrome


@pytest.fixture
def show(browser, drts, write):
    def shown(*lines):
        result = drts("show", "-", "--format", "html", stdin="\n".join(map(json.dumps, lines)))
        assert result.status == 0
        browser.get(write("page.html", result.out).as_uri())
        return lambda selector: browser.find_elements(By.CSS_SELECTOR, selector)

    return shown


def test_pointing_at_a_variable_lights_its_uses_and_its_words(browser, show):
    line = json.loads((FIXTURES / "examples.jsonl").read_text().splitlines()[0])
    find = show(line | {"tree": "DRS( john( X1 ) )"}, line)
    predicted, gold, _ = find("[data-words]")
    assert predicted.rect["y"] == gold.rect["y"] and predicted.rect["x"] < gold.rect["x"]
    for target, lit in [
        (gold.find_element(By.CSS_SELECTOR, "[data-variable=x2]"), ["John", "x2", "x2", "x2"]),
        (predicted.find_element(By.TAG_NAME, "var"), ["John", "x1", "x1"]),
        (find("h2")[0], []),
    ]:
        ActionChains(browser, duration=0).move_to_element(target).perform()
        assert [element.text for element in find(".drts-lit")] == lit


def test_markup_stays_text_and_nothing_is_fetched(browser, show):
    find = show({"id": MARKUP, "sentences": [[MARKUP]], "tree": f"DRS( {MARKUP}( X1 {MARKUP} ) )"})
    assert find("body")[0].text.count(MARKUP) == 4
    assert (browser.title != "broken", find("img, link, [src]")) == (True, [])


def test_unmatched_conditions_are_marked_on_both_sides(show):
    trees = (f"DRS( cat( X1 ) nap( E1 ) {role}( E1 X1 ) )" for role in ("Theme", "Agent"))
    find = show({"sentences": [["cat", "nap"]], **dict(zip(("tree", "gold"), trees, strict=True))})
    assert [element.text for element in find(".drts-unmatched")] == [
        "Theme(e1, x1)",
        "Agent(e1, x1)",
    ]


def test_a_long_document_shows_its_lists_and_leads_from_a_word_to_its_condition(
    browser, drts, show
):
    text = "A woman fell. She laughed. " * 49 + "The baker sold bread. The ferry sank."
    (line,) = drts("parse", "--text", text).lines
    find = show(line | {"warnings": [{"sentence": 3, "message": MARKUP}]})
    assert find(".drts-warnings li")[0].text == f"Sentence 4: {MARKUP}"
    assert len(find(".drts-events tr")) == 101
    ActionChains(browser, duration=0).move_to_element(find("[data-chain]")[0]).perform()
    assert [element.text for element in find(".drts-lit")][:2] == ["woman", "She"]

    word = find('[data-word="99-2"]')[0]
    browser.execute_script("arguments[0].click()", word)
    (condition,) = find(".drts-found")
    top = browser.execute_script("return arguments[0].getBoundingClientRect().top", condition)
    assert condition.text.startswith("sink(")
    assert find("header")[0].rect["height"] < top < browser.execute_script("return innerHeight")


def test_a_documents_events_are_filtered_and_light_their_words(browser, drts, show):
    find = show(*drts("parse", "--text", "The baker slept. The cook did not sleep.").lines)
    Select(find(".drts-filter select")[0]).select_by_visible_text("denied")
    (row,) = find("[data-status]:not([hidden])")
    ActionChains(browser, duration=0).move_to_element(row).perform()
    assert [element.text for element in find(".drts-lit")] == ["cook", "sleep"]


@pytest.mark.parametrize("model", ["gmb-document", "pmb-en"])
def test_several_documents_have_one_table_that_is_filtered_and_sorted(model, browser, drts, show):
    texts = [
        "The baker sold bread. The ferry did not sink. Did the bell ring? Ann said that it rang."
    ] * (249 if model == "pmb-en" else 3)
    texts.append("The baker slept. The cook didn't sleep (on Monday). A dog barked. A cat fled.")
    find = show(*drts("parse", "-", "--model", model, stdin="\n\n".join(texts)).lines)
    (menu,), (word,) = find(".drts-filter select"), find(".drts-filter input")
    copies, shown = len(texts) - 1, "tbody [data-status]:not([hidden])"
    assert len(find(shown)) == 5 * copies + 4
    assert browser.execute_script("return document.body.scrollHeight <= innerHeight")
    assert not find(".drts-box")[0].is_displayed()

    for status, count in [("reported", copies), ("open", copies), ("denied", copies + 1)]:
        Select(menu).select_by_visible_text(status)
        assert len(find(shown)) == count
    word.send_keys("COOK")
    (row,) = find(shown)
    assert find("output")[0].text == f"1 of {5 * copies + 4} events"
    row.click()
    assert find(".drts-selected .drts-text")[0].text.strip() == "The cook didn't sleep (on Monday)."
    assert {"cook", "sleep"} <= {element.text for element in find(".drts-marked")}
    boxes = find(".drts-selected .drts-trees")[0].text
    assert "cook" in boxes and "baker" not in boxes and "dog" not in boxes

    Select(menu).select_by_visible_text("all")
    word.send_keys(Keys.BACKSPACE * 4)
    for first in ("bark", "sleep"):
        find("th button")[3].click()
        assert find("tbody td:nth-child(4)")[0].text == first


def test_markup_stays_text_in_the_table_of_several_documents(browser, drts, show):
    (line,) = drts("parse", "--text", f"Ann wrote {MARKUP} in Oslo.").lines
    find = show(line | {"id": MARKUP}, line)
    find("tbody tr")[0].click()
    assert MARKUP in find(".drts-selected .drts-text")[0].text
    assert (browser.title != "broken", find("img, link, [src]")) == (True, [])
