import json
import os
import shutil

import pytest
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By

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
