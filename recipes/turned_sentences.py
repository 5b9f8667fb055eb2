"""Writes rule-made variants of the GMB's training sentences, as JSON Lines.

News has few questions, orders, negative subjects or "never". A sentence that starts with its
subject and a simple verb is turned into each of those, and its tree changes with it.
"""

import json
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import typer

from benchmarks.measuring import letters
from drts_allennlp import Document, DrtsError, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.english.negation import negative_words
from drts_allennlp.meaning import Atom, Box, Drs, Scope, Term, align_by_lemma, rename, renumber
from drts_allennlp.meaning.grounding import anchor
from drts_allennlp.meaning.grounding.corrections import enclosed
from drts_allennlp.meaning.grounding.presupposition import merge, put_together, take_apart
from drts_allennlp.meaning.grounding.words import describes
from drts_allennlp.meaning.naming import join
from drts_allennlp.text import respell, wordnet

SOURCES = {
    "sentences": ["gmb-sentences/train.txt", "gmb-sentences/extra.txt[:-100]"],
    "documents": ["gmb-1.0.0.zip[train]"],
}
MEASURED = ["gmb-1.0.0.zip[dev]", "gmb-sentences/dev.txt", "gmb-sentences/extra.txt[-100:]"]
MOST_TOKENS, MOST_SUBJECT_TOKENS, MOST_CLAUSE_TOKENS = 22, 5, 12
NO_SUBJECT = {
    "be",
    "have",
    "will",
    "to",
    ",",
    '"',
    "and",
    "but",
    "who",
    "that",
    "also",
    "there",
    "in",
    "on",
}
Word = tuple[str, str]  # a token and its lemma


class Clause(NamedTuple):
    """A sentence without its full stop, whose main box has the verb at `verb`."""

    words: list[Word]
    presupposed: Box
    main: Box
    verb: int
    event: Term

    def tree(self, main: Box | None = None) -> Box:
        return put_together(self.presupposed, [main or self.main])

    def under(self, operator: str) -> Box:
        return self.tree(enclosed(self.main, self.event, self.verb, operator, self.tree()))

    def auxiliary(self) -> Word:
        token, lemma = self.words[self.verb]
        return ("do" if token == lemma else "does" if token.endswith("s") else "did"), "do"

    def bare(self) -> list[Word]:
        """The predicate, with its verb in the infinitive."""
        return [(self.words[self.verb][1],) * 2, *self.words[self.verb + 1 :]]

    def without_subject(self) -> tuple["Clause", list[Term]]:
        """With the referents that were the subject's, and that the rest still has."""

        def is_late(atom: Atom) -> bool:
            return (atom.tokens or (self.verb,))[0] >= self.verb

        boxes = [
            replace(b, atoms=tuple(filter(is_late, b.atoms))) for b in (self.presupposed, self.main)
        ]
        rest = self._replace(presupposed=boxes[0], main=boxes[1])
        lost = {
            a.arguments[0]
            for b in (self.presupposed, self.main)
            for a in b.atoms
            if not is_late(a) and describes(a)
        }
        return rest, [term for term in rest.tree().referents() if term in lost]


def clause(document: Document, vocabulary: Container[str]) -> Clause | None:
    """The first token loses its capital if the corpus's `vocabulary` has it without one."""
    tokens, lemmas, words = document.sentences[0], document.lemmas[0], document.words
    if tokens[-1] != "." or len(tokens) > MOST_TOKENS or negative_words(words[0].tokens):
        return None
    presupposed, main = take_apart(anchor(align_by_lemma(document.tree, document.lemmas), words))
    events = [
        a for a in main.atoms if len(a.arguments) == 1 and a.arguments[0].sort == "E" and a.tokens
    ]
    if not isinstance(main, Drs) or not events or any(s.kind != "P" for s in main.scopes):
        return None
    verb = min(events, key=lambda atom: atom.tokens)
    place, token = verb.tokens[0], tokens[verb.tokens[0]]
    is_simple = verb.relation == lemmas[place] and verb.relation in wordnet.lemmas_of(token, "v")
    is_simple = (
        is_simple
        and not token.endswith(("ing", "en"))
        and NO_SUBJECT.isdisjoint(lemmas[: place + 1])
    )
    if (
        not is_simple
        or not 0 < place <= MOST_SUBJECT_TOKENS
        or sum(a.tokens == verb.tokens for a in events) > 1
    ):
        return None
    is_name = tokens[0].lower() not in vocabulary
    candidates = [
        (tokens[0] if is_name or tokens[0] == "I" else tokens[0].lower(), lemmas[0]),
        *zip(tokens[1:-1], lemmas[1:-1], strict=True),
    ]
    return Clause(candidates, presupposed, main, place, verb.arguments[0])


def plain(text: str) -> list[Word]:
    return [(token, "not" if token == "n't" else token) for token in text.split()]


class Turns:
    """Each rule gives the words and the tree of a new sentence, or nothing."""

    def __init__(self, clauses: Sequence[Clause], is_document: bool) -> None:
        self.random = Random(0)
        self.pick, self.clauses, self.is_document = self.random.choice, clauses, is_document
        self.short = [c for c in clauses if len(c.words) <= MOST_CLAUSE_TOKENS]

    def question(self, base: Clause) -> tuple[list[Word], Box]:
        return [base.auxiliary(), *base.words[: base.verb], *base.bare(), ("?", "?")], base.tree()

    def tagged(self, base: Clause) -> tuple[list[Word], Box]:
        """The tag's negation is not that of the sentence."""
        auxiliary = base.auxiliary()
        pronoun = "they" if auxiliary[0] == "do" else self.pick(["he", "she", "it"])
        tag = [*plain(","), auxiliary, *plain(f"n't {pronoun} ?")]
        return [*base.words, *tag], base.tree()

    def negated(self, base: Clause) -> tuple[list[Word], Box]:
        predicate = self.pick(
            [
                [*plain("never"), *base.words[base.verb :]],
                [*plain("no longer"), *base.words[base.verb :]],
                [base.auxiliary(), *plain(self.pick(["not", "n't"])), *base.bare()],
            ]
        )
        return [*base.words[: base.verb], *predicate], base.under("NOT")

    def order(self, base: Clause) -> tuple[list[Word], Box] | None:
        rest, _ = base.without_subject()
        if self.is_document or base.main.scopes:  # It has no tense, and reports nothing.
            return None
        if negation := self.pick(["", "do not", "do n't", "never"]):
            return [*plain(negation), *base.bare()], Drs((), (Scope("NOT", (rest.main,)),))
        return base.bare(), rest.main

    def other_subject(self, base: Clause) -> tuple[list[Word], Box] | None:
        rest, subjects = base.without_subject()
        if len(subjects) != 1 or base.auxiliary()[0] == "do":
            return None
        word = self.pick(["nobody", "who", "everyone"])
        person = Atom("person" if self.is_document else "PERSON", (subjects[0],))
        if word == "nobody":
            scope = Scope("NOT", (replace(rest.main, atoms=(person, *rest.main.atoms)),))
        else:
            scope = Scope("DUP" if word == "who" else "IMP", (Drs((person,)), rest.main))
        words = [*plain(word), *base.words[base.verb :], *plain("?" * (word == "who"))]
        return words, rest.tree(Drs((), (scope,)))

    def two_clauses(self, _: Clause) -> tuple[list[Word], Box]:
        """One of them is negated, and the other must stay outside the negation."""
        one, other = self.pick(self.short), self.pick(self.short)
        parts = self.random.sample([self.negated(one), (other.words, other.tree())], 2)
        conjunction = self.pick(["but", "and"])
        words = [*parts[0][0], *plain(self.pick([", ", ""]) + conjunction), *parts[1][0]]
        both = join([tree for _, tree in parts])
        if not self.is_document:
            second = "CONTRAST" if conjunction == "but" else "PARALLEL"
            return words, replace(
                both, atoms=(*both.atoms, replace(both.atoms[0], relation=second))
            )
        return words, in_one_box([scope.boxes[0] for scope in both.scopes])

    def lines(self, count: int) -> Iterator[str]:
        rules: list[Callable[[Clause], tuple[list[Word], Box] | None]] = [
            self.question,
            self.question,
            self.tagged,
            self.negated,
            self.order,
            self.other_subject,
            self.two_clauses,
            self.two_clauses,
        ]
        while count:
            made = self.pick(rules)(self.pick(self.clauses))
            if made and not validate(made[1]):
                (first, *rest), lemmas = zip(
                    *made[0], *plain("." * (made[0][-1][0] != "?")), strict=True
                )
                tokens = [first[0].upper() + first[1:], *rest]
                yield json.dumps(
                    {"sentences": [tokens], "lemmas": [lemmas], "gold": str(renumber(made[1]))}
                )
                count -= 1


def in_one_box(trees: Sequence[Box]) -> Box:
    """GMB 1.0.0 has coordinated clauses in one box, with one `now`."""
    nows = [
        a.arguments[0] for tree in trees for a in take_apart(tree)[0].atoms if a.relation == "now"
    ]
    presupposed, main = take_apart(
        merge([rename(tree, lambda v: nows[0] if v in nows else v) for tree in trees])
    )
    boxes = [scope.boxes[0] for scope in main.scopes]
    atoms, scopes = (sum((getattr(box, part) for box in boxes), ()) for part in ("atoms", "scopes"))
    return put_together(presupposed, [Drs(atoms, scopes)])


def sentences(names: Sequence[str]) -> Iterator[Document]:
    for record in (r for name in names for r in read_records(f"$DRTS_DATA/{name}")):
        try:
            document = record.document(GOLD_FIRST)
        except DrtsError as error:
            typer.echo(f"Skipped {error}", err=True)
        else:
            is_release = names == SOURCES["documents"]
            yield from document.linked_sentences() if is_release else [document]


def main(folder: Path, count: int = 900) -> None:
    """FOLDER gets sentences.jsonl and documents.jsonl. None is made from a dev sentence."""

    def key(tokens: Sequence[str]) -> str:
        return letters("".join(map(respell, tokens)))

    measured = {key(tokens) for document in sentences(MEASURED) for tokens in document.sentences}
    folder.mkdir(parents=True, exist_ok=True)
    for dialect, names in SOURCES.items():
        unseen = [d for d in sentences(names) if d.tree and key(d.sentences[0]) not in measured]
        vocabulary = {token for document in unseen for token in document.sentences[0]}
        clauses = [found for document in unseen if (found := clause(document, vocabulary))]
        lines = Turns(clauses, dialect == "documents").lines(count)
        (folder / f"{dialect}.jsonl").write_text(
            "".join(f"{line}\n" for line in lines), encoding="utf-8"
        )
        typer.echo(f"Turned {len(clauses)} {dialect} into {count}", err=True)


if __name__ == "__main__":
    typer.run(main)
