"""Writes rule-made training items for the PMB models, from the gold training set.

The gold has only a handful of sentences with "each", "nothing", "must not" or two clauses, and a
parser that drops one negation in them says the opposite of the text. So simple gold items get other
subjects, negations and modals, and are joined in pairs. Their SBN follows the gold's own habits.
"""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from random import Random

import typer

from drts_allennlp import DrtsError
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import SBN_EQUAL
from drts_allennlp.meaning.sbn import Sbn, join_sbn, read_sbn
from recipes.gold_clauses import Clause, Node, Phrase, clause, linked, person_nouns, plural, written

Item = tuple[str, str]  # a text without its full stop, and its SBN

GOLD = "$DRTS_DATA/pmb-5.1.0/split/en/train/gold.sbn"
FROM_SICK = "$DRTS_DATA/pmb-extra/from-sick.sbn"
NOT, POSSIBLY, NECESSARILY = "NEGATION <1", "POSSIBILITY <1", "NECESSITY <1"
NOT_CONTRACTED = "n't"
MODALS = {
    "must": [NECESSARILY],
    "should": [NECESSARILY],
    "may": [POSSIBLY],
    "might": [POSSIBLY],
    "must not": [NECESSARILY, NOT],
    "should not": [NECESSARILY, NOT],
    "shall not": [NECESSARILY, NOT],
    "mustn't": [NECESSARILY, NOT],
    "might not": [POSSIBLY, NOT],
    "cannot": [NOT, POSSIBLY],
    "could not": [NOT, POSSIBLY],
}
JOINTS = [
    ("{}, but {}", "CONTRAST"),
    ("{} but {}", "CONTRAST"),
    ("{}, and {}", "CONTINUATION"),
    ("{} and {}", "CONTINUATION"),
    ("{}; {}", "CONTINUATION"),
    ("{}, so {}", "RESULT"),
    ("{} because {}", "EXPLANATION"),
    ("{} if {}", "PRECONDITION"),
    ("if {}, {}", "CONSEQUENCE"),
    ("although {}, {}", "CONTRAST"),
]
SAYING = {"said": "say.v.01", "claimed": "claim.v.01", "announced": "announce.v.01"}
QUESTIONS = {
    "": ("", ""),
    "where": ("Location", "location.n.01 Name ?"),
    "why": ("Causer", "reason.n.01 EQU ?"),
}
SPEAKERS = {"I": "EQU speaker", "we": "Sub speaker", "you": "EQU hearer"}
PEOPLE = (" him", " her", " me")
OBJECT = re.compile(r" (it|him|her|me|(?:an?|the) (?P<noun>[a-z]+))")
ONE_STATEMENT = re.compile(r"[A-Z][\w ']*\.")


class Rules:
    """Each rule makes one item from gold items that it draws at random."""

    def __init__(self, gold: list[tuple[str, Sbn]], seed: int) -> None:
        self.random = Random(seed)
        self.pick = self.random.choice
        self.clauses = [c for text, sbn in gold if (c := clause(text, sbn))]
        self.of_verbs = [c for c in self.clauses if c.lemma]
        self.of_people = [c for c in self.of_verbs if not c.subject.words.startswith("The ")]
        self.nouns = person_nouns([sbn for _, sbn in gold])
        self.with_objects = [
            c
            for c in self.of_verbs
            if OBJECT.fullmatch(c.rest) and len(c.nodes) == 3 and c.nodes[2].label != "time.n.08"
        ]
        self.statements = [
            (text[:-1] if f'"{text.split()[0]}' in str(sbn) else lowered(text[:-1]), str(sbn))
            for text, sbn in gold
            if ONE_STATEMENT.fullmatch(text)
            and all(c.name.endswith(("NEGATION", "ITY")) for c in sbn.connectors().values())
        ]

    def noun(self, of: Clause) -> Phrase:
        """The clause's own noun, or one for a person in place of a name or pronoun."""
        noun = of.subject.words.removeprefix("The ")
        return deepcopy(
            self.pick(self.nouns) if noun == of.subject.words else Phrase(noun, of.subject.nodes)
        )

    def subject(self, of: Clause) -> tuple[Phrase, bool]:
        """A subject without a quantifier, and whether it is plural."""
        (noun, nodes), pronoun = self.noun(of), self.pick(list(SPEAKERS))
        chosen = (
            of.subject.words
            if "Name" in dict(of.subject.nodes[0].roles)
            else lowered(of.subject.words)
        )
        return self.pick(
            [
                (Phrase(chosen, deepcopy(of.subject.nodes)), False),
                (Phrase(f"the {noun}", nodes), False),
                (Phrase(self.pick(["", "the "]) + plural(noun), nodes), True),
                (Phrase(pronoun, linked(f"person.n.01 {SPEAKERS[pronoun]}")), True),
            ]
        )

    def quantified(self) -> Item:
        base = self.pick(self.clauses)
        noun, nodes = self.noun(base)
        head, member = nodes[0], Node("entity.n.01", [("SubOf", nodes[0])])
        nouns = plural(noun)
        subject, is_plural, before, about = self.pick(
            [
                (f"every {noun}", False, [NOT, *nodes, NOT], head),
                (f"each {noun}", False, [NOT, *nodes, NOT], head),
                (f"all {nouns}", True, [NOT, *nodes, NOT], head),
                (f"all the {nouns}", True, [NOT, member, *nodes, NOT], member),
                (f"each of the {nouns}", False, [NOT, member, *nodes, NOT], member),
                (f"both {nouns}", True, [*nodes, NOT, member, NOT], member),
                (f"no {noun}", False, [NOT, *nodes], head),
                (f"no {nouns}", True, [NOT, *nodes], head),
                (f"none of the {nouns}", True, [NOT, member, *nodes], member),
            ]
        )
        if subject.startswith("both"):
            head.roles.append(("Quantity", Constant("2")))
        return f"{subject} {base.words(is_plural)}", written([*before, *base.about(about)])

    def anyone(self) -> Item:
        base, person = self.pick(self.of_people), Node("person.n.01")
        subject = self.pick(["nobody", "no one", "everyone", "everybody"])
        before = [NOT, person, NOT] if subject.startswith("every") else [NOT, person]
        return f"{subject} {base.words()}", written([*before, *base.about(person)])

    def relative(self) -> Item:
        first, second = self.pick(self.of_people), self.pick(self.of_people)
        if self.random.random() < 1 / 2:  # Only the second verb then shows where the clause ends.
            first = self.pick(self.with_objects)
            second = self.pick([second, self.pick(self.with_objects)])
        noun, nodes = deepcopy(self.pick(self.nouns))
        determiner = self.pick(["every", "every", "each", "no", "the"])
        before, between = [NOT] * (determiner != "the"), [NOT] * (determiner in ("every", "each"))
        parts = [*before, *nodes, *first.about(nodes[0]), *between, *second.about(nodes[0])]
        return f"{determiner} {noun} who {first.words()} {second.words()}", written(parts)

    def neither(self) -> Item:
        """The gold says the verb twice, which slots cannot. So this is written as its "either"."""
        base, either = self.pick(self.of_people), Node("entity.n.01")
        (one, _), (other, is_plural) = self.subject(self.pick(self.clauses)), self.subject(base)
        for phrase in (one, other):
            phrase.nodes[0].roles.append((SBN_EQUAL, either))
        parts = [NOT, either, NOT, NOT, *one.nodes, "NEGATION <2", *other.nodes, "CONJUNCTION <4"]
        text = f"neither {one.words} nor {other.words} {base.words(is_plural)}"
        return text, written([*parts, *base.about(either)])

    def negated(self) -> Item:
        base = self.pick(self.of_verbs)
        (subject, nodes), is_plural = self.subject(base)
        verb, time, *rest = base.about(nodes[0])
        adverb = self.pick(["never", "never", "no longer", "", "", ""])
        if adverb:
            text = f"{subject} {adverb} {base.words(is_plural)}"
            return text, written([*nodes, NOT, verb, time, *rest])
        auxiliary = base.auxiliary(is_plural)
        text = f"{subject} {auxiliary}{self.pick([' not', NOT_CONTRACTED])} {base.lemma}{base.rest}"
        return text, written([*nodes, NOT, time, verb, *rest])

    def modal(self) -> Item:
        base, modal = self.pick(self.of_verbs), self.pick(list(MODALS))
        (subject, nodes), _ = self.subject(base)
        verb, _, *rest = base.about(nodes[0])
        parts = [*nodes, *MODALS[modal], verb, *rest]
        return f"{subject} {modal} {base.lemma}{base.rest}", written(parts)

    def negative_object(self) -> Item:
        base = self.pick(self.with_objects)
        (subject, nodes), is_plural = self.subject(base)
        verb, time, thing = base.about(nodes[0])
        noun = OBJECT.fullmatch(base.rest)["noun"]
        is_person = base.rest in PEOPLE
        words = self.pick(["nobody", "no one"]) if is_person else "nothing"
        if noun and self.random.random() < 1 / 2:
            words = f"no {noun}"
        else:
            thing.label, thing.roles = "person.n.01" if is_person else "entity.n.01", []
        text = f"{subject} {base._replace(rest=f' {words}').words(is_plural)}"
        return text, written([*nodes, NOT, verb, time, thing])

    def any_object(self) -> Item:
        """Unlike "everything", "anything" brings no negation of its own."""
        base = self.pick(self.with_objects)
        (subject, nodes), is_plural = self.subject(base)
        kind = self.pick(["nobody", "not", "every"])
        if kind == "nobody":
            subject, nodes = self.pick(["nobody", "no one"]), linked("person.n.01")
        verb, time, thing = base.about(nodes[0])
        ending = self.pick(["one", "body"]) if base.rest in PEOPLE else "thing"
        thing.label, thing.roles = "entity.n.01" if ending == "thing" else "person.n.01", []
        if kind == "nobody":
            return f"{subject} {base.verb} any{ending}", written([NOT, *nodes, verb, time, thing])
        if kind == "not":
            text = f"{subject} {base.auxiliary(is_plural)}n't {base.lemma} any{ending}"
            return text, written([*nodes, NOT, time, verb, thing])
        text = f"{subject} {base._replace(rest=f' every{ending}').words(is_plural)}"
        return text, written([*nodes, NOT, NOT, verb, time, "CONJUNCTION <2", thing])

    def question(self) -> Item:
        base, word = self.pick(self.of_verbs), self.pick(list(QUESTIONS))
        (subject, nodes), is_plural = self.subject(base)
        verb, time, *rest = base.about(nodes[0])
        role, sbn = QUESTIONS[word]
        asked = linked(sbn) if sbn else []
        verb.roles += ((role, node) for node in asked)
        text = f"{word} {base.auxiliary(is_plural)} {subject} {base.lemma}{base.rest}?".lstrip()
        return text, written([*asked, time, *nodes, verb, *rest])

    def plain(self) -> Item:
        base = self.pick(self.of_verbs)
        (subject, nodes), is_plural = self.subject(base)
        return f"{subject} {base.words(is_plural)}", written([*nodes, *base.about(nodes[0])])

    def order(self) -> Item:
        first, second = self.pick(self.of_people), self.pick(self.of_people)
        (hearer,) = linked("person.n.01 EQU hearer")
        one, other = ([n[0], *n[2:]] for n in (first.about(hearer), second.about(hearer)))
        if negation := self.pick(["never", "do not", ""]):
            return f"{negation} {first.lemma}{first.rest}", written([hearer, NOT, *one])
        text = f"{first.lemma}{first.rest} and {second.lemma}{second.rest}"
        return text, written([hearer, *one, "CONTINUATION <1", *other])

    def statement(self) -> Item:
        """A gold one, or as often a rule-made one."""
        rules = [self.quantified, self.anyone, self.negated, self.negated, self.modal]
        rule = self.pick([*rules, self.plain, self.any_object])
        return rule() if self.random.random() < 1 / 2 else self.pick(self.statements)

    def two_clauses(self) -> Item:
        (first, one), (second, other) = self.statement(), self.statement()
        pattern, connector = self.pick(JOINTS)
        joined = str(join_sbn(map(read_sbn, (one, other))))
        return pattern.format(first, second), joined.replace("CONTINUATION", connector)

    def reported(self) -> Item:
        (subject, nodes), _ = self.subject(self.pick(self.of_people))
        verb, (said, sbn) = self.pick(list(SAYING)), self.statement()
        saying = f"{SAYING[verb]} Proposition >1 Agent -{len(nodes)} Time +1 time.n.08 TPR now"
        text = f"{subject} {verb} {self.pick(['', 'that '])}{said}"
        return text, f"{written(nodes)} {saying} CONTINUATION <0 {sbn}"

    def items(self, count: int) -> Iterator[Item]:
        shares: dict[Callable[[], Item], int] = {
            self.quantified: 18,
            self.anyone: 4,
            self.relative: 10,
            self.neither: 4,
            self.negated: 7,
            self.modal: 8,
            self.negative_object: 7,
            self.any_object: 7,
            self.question: 5,
            self.plain: 5,
            self.order: 4,
            self.two_clauses: 33,
            self.reported: 5,
        }
        return (
            rule() for rule in self.random.choices(list(shares), list(shares.values()), k=count)
        )


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def lowered(text: str) -> str:
    return text if re.match(r"I\b", text) else text[0].lower() + text[1:]


def read_gold(path: str) -> list[tuple[str, Sbn]]:
    """Without the texts of SICK, whose licence forbids commercial use."""
    barred = {record.fields["text"].strip() for record in read_records(FROM_SICK)}
    items = []
    for record in (r for r in read_records(path) if r.fields["text"].strip() not in barred):
        try:
            document = record.document(GOLD_FIRST)
        except DrtsError as error:
            typer.echo(f"Skipped {error}", err=True)
        else:
            items.append((document.text, document.sbn))
    return items


def write_items(target: Path, items: Iterator[Item]) -> None:
    lines = (
        f"{text[0].upper()}{text[1:]}{'.' * (text[-1] != '?')}\t{read_sbn(sbn)}\n"
        for text, sbn in items
    )
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("".join(lines), encoding="utf-8")


def main(target: Path, gold: str = GOLD, count: int = 3000, seed: int = 0) -> None:
    """TARGET gets a text, a tab and its SBN on each line."""
    write_items(target, Rules(read_gold(gold), seed).items(count))


if __name__ == "__main__":
    typer.run(main)
