"""The slot decoders agree with the syntax, whatever that is."""

from functools import cache

import pytest
from hypothesis import given, settings

from benchmarks.measuring import DEV_TREEBANKS
from benchmarks.treebank_scores import figures, tally
from drts_allennlp import Parse, Parser, read_sbn, validate
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.english.function_words import FUNCTION_WORDS
from drts_allennlp.meaning import to_clauses
from tests.analysed import analysed, at_random

pytestmark = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
load = cache(Parser.load)
VERBS = "sing dance swim cook drive paint read write knit ski sew bake".split()
NOUNS = "hens ducks geese goats cows pigs dogs cats mice rats bees owls".split()


def rows(name, text):
    """By their words."""
    (parse,) = load(name).pipe([text])
    return {row["words"]: row for row in parse.events()}


def fillers(row):
    return {m["words"] for role in row["roles"].values() for m in role.get("members", [role])}


@settings(max_examples=60, deadline=None)
@given(document=at_random())
def test_any_syntax_gives_a_well_formed_parse(name, document):
    (parse,) = load(name).pipe([document])
    assert validate(parse.tree) == []
    assert not parse.sbn or str(read_sbn(str(parse.sbn))) == str(parse.sbn)
    assert Parse.from_json(parse.to_json()).events() == parse.events()


def test_the_syntax_says_who_did_it(name):
    for doer, other in (("nsubj", "obj"), ("obj", "nsubj")):
        notation = f"farmers/{doer}>helped helped/root sailors/{other}>helped"
        roles = rows(name, analysed(notation))["helped"]["roles"]
        assert roles["Agent"]["words"] == ("farmers" if doer == "nsubj" else "sailors")
        assert len(roles) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Prices rose nearly nine percent.",
        "The strike will last several weeks.",
        "The rescuers arrived in the northern town late Sunday.",
        "Police found a crate of rifles stored in the barn.",
    ],
)
def test_no_role_is_named_after_a_preposition_that_its_filler_lacks(name, text):
    for row in rows(name, text).values():
        for role, filler in row["roles"].items():
            if role.lower() in FUNCTION_WORDS and filler["words"] != "late Sunday":
                assert f"{role.lower()} the {filler['words']}" in text


@pytest.mark.parametrize(("town", "day"), [("Kandahar", "Saturday"), ("Baghdad", "Sunday")])
def test_a_preposition_points_at_its_own_object(name, town, day):
    row = rows(name, f"The minister was traveling in {town} {day}.")["traveling"]
    assert {town, day} <= fillers(row)
    assert row["roles"].get("In", row["roles"].get("Location"))["words"] == town


@pytest.mark.parametrize("verb", ["said", "announced", "feared", "wrote"])
def test_the_that_of_a_second_reported_clause_is_no_thing(name, verb):
    parse = load(name)(f"A clerk {verb} the shop would close, and that the owner would leave.")
    assert not {"thing", "entity.n.01"} & {c.relation.lower() for c in to_clauses(parse.tree)}


@pytest.mark.parametrize("text", ["Mary or John will call.", "A cat or a dog barked."])
def test_the_verb_of_a_disjunctive_subject_is_outside_the_alternatives(name, text):
    (row,) = rows(name, text).values()
    assert not row["negated"]
    if sbn := load(name)(text).sbn:
        (verb,) = (n for n, c in sbn.concepts().items() if c.synset.startswith(("call.", "bark.")))
        assert sbn.connectors()[max(n for n in sbn.connectors() if n < verb)].name == "CONJUNCTION"


def test_each_of_many_negated_clauses_is_denied(name):
    clauses = [
        f"and~{v}/cc>{v} he~{v}/nsubj>{v}/PRON does~{v}/aux>{v} not~{v}/advmod>{v} {v}/conj>go/VERB"
        for v in VERBS
    ]
    found = rows(name, analysed(" ".join(["They/nsubj>go/PRON go/root", *clauses])))
    assert {words for words, row in found.items() if row["negated"]} == set(VERBS)


@pytest.mark.parametrize("conjunction", ["and", "or"])
def test_a_long_list_keeps_each_member(name, conjunction):
    first, *others, last = NOUNS
    members = [f",~{noun}/punct>{noun} {noun}/conj>{first}" for noun in others]
    ends = (
        f"We/nsubj>fed/PRON fed/root {first}/obj>fed",
        f"{conjunction}/cc>{last} {last}/conj>{first}",
    )
    row = rows(name, analysed(" ".join([ends[0], *members, ends[1]])))["fed"]
    assert fillers(row) == {"We", *NOUNS}
    assert not row["conditional"]


def test_a_negation_of_alternatives_denies_each(name):
    found = rows(name, "Guests may not smoke, sing or shout.")
    assert {words: (row["negated"], row["conditional"]) for words, row in found.items()} == (
        dict.fromkeys(["smoke", "sing", "shout"], (True, False))
    )


def test_a_clause_beside_a_negation_is_not_denied(name):
    found = rows(name, "Nobody thanked the nurse who found the key. I know no shop that sells ink.")
    assert {words for words, row in found.items() if row["negated"]} == {"thanked", "know"}
    assert (found["found"]["conditional"], found["sells"]["conditional"]) == (False, True)


def test_a_name_that_could_be_a_verb_is_the_subject_of_both_clauses(name):
    found = rows(name, "Xerox, which bought the plant in 1999, announced that sales fell.")
    assert list(found) == ["bought", "announced", "fell"]
    assert "Xerox" in fillers(found["bought"]) & fillers(found["announced"])


def test_there_is_none_who_does_it_denies_the_deed(name):
    noun = "no/det>boy boy/nsubj>is singing/acl>boy"
    (parse,) = load(name).pipe([analysed(f"There/expl>is/PRON is/root {noun} ./punct>is")])
    assert [row["negated"] for row in parse.events() if row["words"] == "singing"] == [True]
    assert "be" not in {clause.relation for clause in parse.clauses}


@pytest.mark.parametrize(
    "denial", ["did not and does not", "cannot and will not", "does not, and shall not,"]
)
def test_two_auxiliaries_with_a_not_each_deny_their_verb_once(name, denial):
    (row,) = load(name)(f"The firm {denial} sell data.").events()
    assert (row["negated"], row["warnings"]) == (True, [])


def test_a_not_whose_verb_is_left_out_denies_its_own_clause(name):
    events = load(name)("Tom paid but Ann did not, and did not apologize.").events()
    assert [row["words"] for row in events if row["status"] == "fact"] == ["paid"]


def test_hasty_typing_changes_no_row(name):
    texts = "well...we didnt order the soup", "Well, we didn't order the soup."
    hasty, usual = (rows(name, text)["order"] for text in texts)
    assert (hasty["negated"], fillers(hasty)) == (usual["negated"], fillers(usual))
    assert usual["negated"]


def test_a_pronoun_is_not_the_group_that_is_its_verbs_subject(name):
    theme = rows(name, "The clerk or the judge signed it.")["signed"]["roles"]["Theme"]
    assert (theme["words"], theme["refers_to"]) == ("it", None)


def test_arguments_in_real_prose(name, data):
    sentences = list(read_treebank(DEV_TREEBANKS[1]))[::3]
    parses = load(name).pipe(sentence.text for sentence in sentences)
    first, *others = map(tally, sentences, (parse.events() for parse in parses))
    assert figures(sum(others, first))["arguments"] > 0.89
