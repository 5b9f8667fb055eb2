"""Writes rule-made items like "A dog is running" and "There is no dog running", for `pmb-en`."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import typer

from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import NOW, SBN_EQUAL
from drts_allennlp.text import wordnet
from recipes.gold_clauses import Clause, Phrase, linked, plural, written
from recipes.rule_made_items import GOLD, NOT, Item, Rules, read_gold, with_article, write_items

PLAIN_NOUNS = ("person", "man", "woman", "child", "girl", "boy", "baby")
ANIMAL = 5  # WordNet's class


class Scenes(Rules):
    """Each rule makes one item from gold items that it draws at random."""

    def indefinite(self) -> Item:
        """The gold reads a few such subjects as "every", and a parser may say one half of that."""
        base = self.pick(self.of_verbs)
        noun, nodes = self.any_noun(base)
        verb, time, *rest = base.about(nodes[0])
        if self.random.random() < 1 / 4 and base.is_past:
            return f"{with_article(noun)} {base.words()}", written([*nodes, verb, time, *rest])
        time.roles = [(SBN_EQUAL, Constant(NOW))]
        text = f"{with_article(noun)} is {participle(base.lemma)}{base.rest}"
        return text, written([*nodes, time, verb, *rest])

    def existential(self) -> Item:
        """The gold has its negation in one of two places, and a parser may say both."""
        base = self.pick(self.of_verbs)
        noun, nodes = self.any_noun(base)
        verb, _, *rest = base.about(nodes[0])
        there, be, time = linked("entity.n.01 be.v.03 EQU -1 Time +1 time.n.08 EQU now")
        be.roles.append(("Theme", nodes[0]))
        words = self.pick(
            [f"is no {noun}", f"is no {noun}", f"are no {plural(noun)}", f"is {with_article(noun)}"]
        )
        parts = [there, *[NOT] * (" no " in words), be, time, *nodes, verb, *rest]
        return f"there {words} {participle(base.lemma)}{base.rest}", written(parts)

    def any_noun(self, of: Clause) -> Phrase:
        """Also the subject of any other clause, a plain noun for a person, or an animal."""
        plain, animal = self.pick(PLAIN_NOUNS), self.pick(self.pick(animals()))
        others = [c for c in self.clauses if c.subject.words.startswith("The ")]
        nouns = [
            self.noun(of),
            self.noun(self.pick(others)),
            *(Phrase(noun, linked(f"{noun}.n.01")) for noun in (plain, animal, animal)),
        ]
        return self.pick(nouns)

    def scenes(self, count: int) -> Iterator[Item]:
        rules = self.random.choices([self.indefinite, self.existential], [3, 2], k=count)
        return (rule() for rule in rules)


@cache
def animals() -> tuple[list[str], list[str]]:
    """The nouns whose first sense is an animal: those that SemCor has, and all."""
    table = wordnet.table()
    nouns = (
        noun for noun in table.lemmas["n"] if noun.isalpha() and not noun.endswith(("s", "ae"))
    )
    all_animals = [
        n for n in nouns if table.classes[table.synsets[wordnet.senses(n, "n")[0]]] == ANIMAL
    ]
    return [noun for noun in all_animals if wordnet.frequency(noun, "n")], all_animals


def participle(verb: str) -> str:
    irregular = wordnet.table().irregular["v"]
    forms = (verb + verb[-1] + "ing", verb.removesuffix("ie") + "ying")
    regular = re.sub(r"(?<=[^eo])e$", "", verb) + "ing"
    return next((form for form in forms if verb in irregular.get(form, ())), regular)


def main(target: Path, gold: str = GOLD, count: int = 1100, seed: int = 0) -> None:
    """TARGET gets a text, a tab and its SBN on each line."""
    write_items(target, Scenes(read_gold(gold), seed).scenes(count))


if __name__ == "__main__":
    typer.run(main)
