"""Writes texts for the rankers of antecedents: short ones made by rule, and news without labels.

The corpora are long prose. They have few texts of two short sentences, and hardly a pronoun whose
antecedent is missing. In a rule-made text the pronoun fits one phrase only, or else it keeps the
grammatical role of its antecedent.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer

from benchmarks.measuring import letters
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.lines import read_lines
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.pronouns import THIRD_PERSON
from recipes import pronoun_words as words
from recipes.unlabelled_texts import BARRED

HE, SHE, IT, THEY = ((*forms[:3], forms.reflexives[0]) for forms in THIRD_PERSON)
SUBJECT, OBJECT, POSSESSIVE, REFLEXIVE = range(4)
HEAD = re.compile(r"\[([0-9]+):([^\]]+)\]")  # marks the head of a mention with its entity
ANAPHOR = re.compile(rf"\b({any_of(*(p.forms for p in THIRD_PERSON))}|\w+sel(f|ves))\b", re.I)
IRREGULAR_PLURALS = {"child": "children", "person": "people", "wife": "wives", "thief": "thieves"}
PLURAL_VERBS = {"was": "were", "is": "are", "has": "have"}


class Entity(NamedTuple):
    """A noun phrase with its head marked as ``[number:head]``, its pronouns, and fitting verbs."""

    number: int
    phrase: str
    noun: str
    pronouns: tuple[str, ...]
    done_to: list[str]
    said_of: list[str]

    def pronoun(self, case: int = SUBJECT) -> str:
        return f"[{self.number}:{self.pronouns[case]}]"


class Rules:
    """Text templates. Each public method returns a text with mentions marked ``[entity:head]``."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._pick, self._numbers = self._random.choice, count()

    def one_person(self) -> str:
        one = self._person()
        first = f"{one.phrase} {self._says(one)}{self._setting()}"
        return self._joined(first, self._about(one))

    def person_and_thing(self) -> str:
        one, thing = self._person(), self._thing()
        first = f"{one.phrase} {self._pick(thing.done_to)} {thing.phrase}{self._setting()}"
        if not self._clash(one, thing):
            both = f"{one.pronoun()} {self._pick(thing.done_to)} {thing.pronoun(OBJECT)}"
            return self._joined(
                first, self._pick([both, both, self._about(one), self._about(thing)])
            )
        return self._joined(
            first, f"{(topic := self._pick([one, thing])).pronoun()} {self._says(topic)}"
        )

    def two_persons(self) -> str:
        one, other = self._two(self._person, self._person)
        first = f"{one.phrase} {self._pick(words.TO_PERSONS)} {other.phrase}{self._setting()}"
        one, other = self._random.sample([one, other], 2)
        both = f"{one.pronoun()} {self._pick(words.TO_PERSONS)} {other.pronoun(OBJECT)}"
        return self._joined(first, self._pick([both, self._about(one)]))

    def parallel(self) -> str:
        pronouns = self._pick([HE, SHE])
        one, other = self._person(pronouns), self._person(pronouns)
        first, second = self._random.sample(words.TO_PERSONS, 2)
        again = f"{one.pronoun()} {second} {other.pronoun(OBJECT)}"
        return self._joined(f"{one.phrase} {first} {other.phrase}", again)

    def someone_new(self) -> str:
        one, other = self._person(), self._person()
        first = f"{one.phrase} {self._says(one)}"
        modal = self._pick(["", "", "then ", "never ", "also "])
        second = f"{other.phrase} {modal}{self._pick(words.TO_PERSONS)} {one.pronoun(OBJECT)}"
        return self._joined(first, second)

    def three_sentences(self) -> str:
        one, thing = self._two(self._person, self._thing)
        first = f"{one.phrase} {self._pick(thing.done_to)} {thing.phrase}"
        middle = self._pick([self._pick(words.EMPTY[:5]), self._about(thing), self._about(one)])
        return f"{self._sentence(first)} {self._joined(middle, self._about(one))}"

    def group(self) -> str:
        group, one = self._two(self._group, self._person)
        first = self._pick(
            [
                f"{group.phrase} {self._pick(words.OF_GROUPS)}{self._setting()}",
                f"{group.phrase} {self._pick(words.TO_PERSONS[:9])} {one.phrase}",
            ]
        )
        is_there = one.phrase in first and self._random.random() < 1 / 2
        return self._joined(first, self._about(one if is_there else group))

    def mishap(self) -> str:
        mishap = self._entity(self._pick(words.MISHAPS), IT, [], words.HARMING)
        first = f"{mishap.phrase} {self._pick(words.BEFALLING)}{self._setting(0.9)}"
        return self._joined(first, self._about(mishap))

    def thing_somewhere(self) -> str:
        thing = self._thing()
        first = self._pick(
            [
                f"{thing.phrase} {self._says(thing)}{self._setting(0.7)}",
                f"{self._pick(['I', 'we'])} {self._pick(thing.done_to)} {thing.phrase}"
                f"{self._setting()}",
            ]
        )
        by_me = f"{self._pick(['I', 'we'])} {self._pick(thing.done_to)} {thing.pronoun(OBJECT)}"
        return self._joined(first, self._pick([self._about(thing), by_me]))

    def couple(self) -> str:
        one, other = self._person(HE), self._person(SHE)
        number, pair = next(self._numbers), self._random.sample([one.phrase, other.phrase], 2)
        both = Entity(number, f" [{number}:and] ".join(pair), "", THEY, [], words.ACTING)
        return self._joined(f"{both.phrase} {self._says(both)}", self._about(both))

    def reported(self) -> str:
        one = self._pick([self._person, self._person, self._group])()
        saying = self._pick([verb for verb in words.SAYING if not verb.endswith("s")])
        clause = self._pick([self._about(one)] * 4 + [self._pick(words.EMPTY)])
        return self._sentence(f"{one.phrase} {saying} {self._pick(['that ', ''])}{clause}")

    def own(self) -> str:
        one = self._person()
        belonging = f"{one.pronoun(POSSESSIVE)} {self._pick(words.BELONGINGS)}"
        return self._sentence(
            self._pick(
                [
                    f"{one.phrase} {self._pick(words.TO_ONESELF)} {one.pronoun(REFLEXIVE)}",
                    f"{one.phrase} {self._pick(words.TO_BELONGINGS[:-1])} {belonging}",
                    f"{self._pick(['before', 'after', 'when'])} {one.pronoun()} {self._says(one)}, "
                    f"{one.phrase} {self._says(one)}",
                ]
            )
        )

    def bound(self) -> str:
        one, thing = self._noun_person(self._pick([HE, SHE])), self._thing(IT)
        first, second = self._random.sample(thing.done_to, 2)
        someone, something, it = _some(one.noun), _some(thing.noun), thing.pronoun(OBJECT)
        return self._sentence(
            self._pick(
                [
                    f"if {someone} {first} {something}, {one.pronoun()} {second} {it}",
                    f"when {someone} {first} {something}, {one.pronoun()} {second} {it}",
                    f"every {one.noun} who {first} {something} {second} {it}",
                    f"no {one.noun} who {first} {something} {second} {it}",
                    f"every {one.noun} said that {one.pronoun()} {self._says(one)}",
                ]
            )
        )

    def missing(self) -> str:
        """Return a text whose pronoun has no antecedent."""
        thing, group, named = (
            self._thing(),
            self._group(),
            self._person(self._pick([HE, SHE]), True),
        )
        stranger = self._person(self._pick([HE, SHE]))
        first = self._pick(
            [
                f"{group.phrase} {self._pick(thing.done_to)} {thing.phrase}",
                f"{group.phrase} {self._pick(words.OF_GROUPS)}{self._setting()}",
                f"{thing.phrase} {self._says(thing)}{self._setting()}",
                f"{named.phrase} {self._pick(thing.done_to)} {thing.phrase}",
            ]
        )
        if named.phrase in first:
            stranger = self._person(SHE if named.pronouns == HE else HE)
        return self._joined(first, self._about(stranger))

    def empty(self) -> str:
        one, thing = self._person(), self._thing()
        first = f"{one.phrase} {self._pick(thing.done_to)} {thing.phrase}{self._setting()}"
        return self._joined(first, self._pick(words.EMPTY))

    def again(self) -> str:
        """Return a text with a definite description, which corefers only if it repeats a noun."""
        one, thing, other = self._noun_person(HE), self._thing(IT), self._thing(IT)
        first = f"{_some(one.noun)} {self._pick(thing.done_to)} {_some(thing.noun)}"
        is_same = HEAD.sub(r"\2", other.noun) == HEAD.sub(r"\2", thing.noun)
        topic = self._pick([one, thing, thing if is_same else other])
        return self._joined(first, f"the {topic.noun} {self._says(topic)}")

    def _entity(
        self, noun: str, pronouns: tuple[str, ...], done_to: list[str], said_of: list[str]
    ) -> Entity:
        number = next(self._numbers)
        head = f"[{number}:{plural(noun) if pronouns == THEY else noun}]"
        many = [f"{word}{head}" for word in ("", "two ", "some ", "several ", "three ")]
        phrase = self._pick([f"the {head}", self._pick(many) if pronouns == THEY else _some(head)])
        if self._random.random() < 0.08:
            phrase = f"{self._pick(['my', 'our', 'this' if pronouns != THEY else 'these'])} {head}"
        return Entity(number, phrase, head, pronouns, done_to, said_of)

    def _noun_person(self, pronouns: tuple[str, ...]) -> Entity:
        gendered = {HE: words.MALE_NOUNS, SHE: words.FEMALE_NOUNS}.get(pronouns, [])
        noun = self._pick(words.PERSONS + 2 * gendered)
        return self._entity(noun, pronouns, words.TO_PERSONS, words.ACTING)

    def _person(self, pronouns: tuple[str, ...] = (), is_named: bool = False) -> Entity:
        pronouns = pronouns or self._pick([HE, HE, SHE, SHE, THEY])
        if pronouns == THEY or (self._random.random() < 0.45 and not is_named):
            return self._noun_person(pronouns)
        first, last = (
            self._pick(words.MEN if pronouns == HE else words.WOMEN),
            self._pick(words.SURNAMES),
        )
        title = "Mr." if pronouns == HE else self._pick(["Mrs.", "Ms."])
        name = self._pick([first] * 6 + [f"{first} {last}"] * 2 + [f"{title} {last}"])
        number = next(self._numbers)
        return Entity(number, f"[{number}:{name}]", "", pronouns, words.TO_PERSONS, words.ACTING)

    def _thing(self, pronouns: tuple[str, ...] = ()) -> Entity:
        nouns, *rest = self._pick(
            [*words.THINGS, (words.ANIMALS, words.TO_ANIMALS, words.OF_ANIMALS)]
        )
        return self._entity(self._pick(nouns), pronouns or self._pick([IT, IT, IT, THEY]), *rest)

    def _group(self) -> Entity:
        if self._random.random() < 1 / 2:
            return self._entity(self._pick(words.GROUPS), IT, [], words.OF_GROUPS)
        number = next(self._numbers)
        return Entity(
            number, f"[{number}:{self._pick(words.NAMED_GROUPS)}]", "", IT, [], words.OF_GROUPS
        )

    def _two(
        self, first: Callable[[], Entity], second: Callable[[], Entity]
    ) -> tuple[Entity, Entity]:
        while self._clash(one := first(), other := second()):
            pass
        return one, other

    def _clash(self, one: Entity, other: Entity) -> bool:
        """Return whether a pronoun could refer to both entities. "A doctor" fits "he" and "she"."""
        is_open = any(HEAD.sub(r"\2", entity.noun) in words.PERSONS for entity in (one, other))
        return one.pronouns == other.pronouns or (
            is_open and {one.pronouns, other.pronouns} == {HE, SHE}
        )

    def _says(self, entity: Entity) -> str:
        verb, *rest = self._pick(entity.said_of).split()
        if entity.pronouns == THEY:
            verb = PLURAL_VERBS.get(verb, verb.removesuffix("s"))
        return " ".join([verb, *rest])

    def _about(self, entity: Entity) -> str:
        if entity.said_of is words.ACTING and self._random.random() < 0.25:
            return self._pick(
                [
                    f"{self._pick(['I', 'we', 'nobody'])} {self._pick(words.TO_PERSONS)} "
                    f"{entity.pronoun(OBJECT)}",
                    f"{entity.pronoun(POSSESSIVE)} {self._pick(words.BELONGINGS)} had changed",
                    f"{entity.pronoun()} {self._pick(words.TO_BELONGINGS[:-1])} "
                    f"{entity.pronoun(POSSESSIVE)} {self._pick(words.BELONGINGS)}",
                ]
            )
        return f"{entity.pronoun()} {self._says(entity)}"

    def _setting(self, chance: float = 0.4) -> str:
        parts = [self._pick(choices) for choices in (words.PLACES, words.TIMES)]
        return "".join(f" {part}" for part in parts if self._random.random() < chance)

    def _joined(self, first: str, second: str) -> str:
        if self._random.random() < 0.25:
            return self._sentence(
                first + self._pick([", but ", " and ", " because ", ", so "]) + second
            )
        start = self._pick([""] * 9 + ["then ", "later ", "however, "])
        return f"{self._sentence(first)} {self._sentence(start + second)}"

    def _sentence(self, clause: str) -> str:
        return re.sub("[A-Za-z]", lambda letter: letter[0].upper(), clause, count=1) + "."


def plural(noun: str) -> str:
    endings = (("man$", "men"), ("(?<![aeiou])y$", "ies"), ("(s|x|[cs]h)$", r"\1es"))
    regular = next((re.sub(*pair, noun) for pair in endings if re.search(pair[0], noun)), None)
    return regular or IRREGULAR_PLURALS.get(noun, noun + "s")


def _some(head: str) -> str:
    return ("an " if head.partition(":")[2][0] in "aeio" else "a ") + head


def line(marked: str) -> dict[str, object]:
    """Convert a text with ``[entity:head]`` marks to its plain text and coreference chains."""
    chains: dict[str, list[object]] = {}
    for head in HEAD.finditer(marked):
        start = len(HEAD.sub(r"\2", marked[: head.start()]))
        chains.setdefault(head[1], []).append({"characters": [start, start + len(head[2])]})
    return {"text": HEAD.sub(r"\2", marked), "chains": list(chains.values())}


def rule_made(size: int, seed: int = 0) -> Iterator[dict[str, object]]:
    rules = Rules(seed)
    kinds = [getattr(rules, name) for name in vars(Rules) if not name.startswith("_")]
    kinds += [rules.person_and_thing, rules.two_persons, rules.missing]
    return (line(kinds[number % len(kinds)]()) for number in range(size))


def unlabelled(sentences: int = 8) -> Iterator[dict[str, object]]:
    """Runs of sentences from the GMB's news, and the PMB's texts, without dev and test texts."""
    measured = " ".join(
        letters(record.fields["text"])
        for name in BARRED
        for record in read_records(f"$DRTS_DATA/{name}")
    )
    lines = [row.text for row in read_lines(with_data_folder("$DRTS_DATA/gmb-text.txt"))]
    plain = (
        sentence.replace("-LRB-", "(").replace("-RRB-", ")").split()
        for sentence in dict.fromkeys(lines)
    )
    news = [
        text
        for text in map(TreebankWordDetokenizer().detokenize, plain)
        if letters(text) not in measured
    ]
    texts = [" ".join(news[start : start + sentences]) for start in range(0, len(news), sentences)]
    for name in (
        "pmb-5.1.0/split/en/train/gold.sbn",
        "pmb-extra/en-silver.sbn",
        "pmb-extra/en-bronze.sbn",
    ):
        of_corpus = (record.fields.get("text", "") for record in read_records(f"$DRTS_DATA/{name}"))
        texts += (text for text in of_corpus if letters(text) not in measured)
    return ({"text": text} for text in dict.fromkeys(texts) if ANAPHOR.search(text))


def main(folder: Path, size: int = 9000) -> None:
    """Write SIZE generated texts to FOLDER/rule-made.jsonl, and real ones to unlabelled.jsonl."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in (("rule-made", rule_made(size)), ("unlabelled", unlabelled())):
        text = "".join(json.dumps(item) + "\n" for item in lines)
        (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
