"""How much of each real sentence its DRS keeps, judged by a treebank's gold dependencies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import networkx
import typer

from benchmarks.measuring import DEV_TREEBANKS, letters, print_table
from drts_allennlp import Parse, Parser
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.corpora.treebank import TreebankSentence, Word, read_treebank
from drts_allennlp.english.adverbs import QUANTIFYING
from drts_allennlp.english.lists import words
from drts_allennlp.text.constants import homeland

# The meaning banks write these as operators, tenses or equations.
WITHOUT_A_CONCEPT = QUANTIFYING | words("be have do let other one nothing hardly barely")
OF_CLAUSES = words("xcomp ccomp csubj acl advcl")
LINKING = OF_CLAUSES | words("nsubj obj iobj obl nmod amod advmod nummod compound appos")
WITHIN_A_PHRASE = words("flat compound appos conj xcomp cop case")
CORE_ROLES = words("agent theme patient")
MOST_DEPENDENCIES = 2  # between the words of a relation that is not stray
MOST_RELATIONS = 3  # on the path that links two words
REFERENT = re.compile(r"[xestp]\d+")
BOX = re.compile(r"b\d+")


def is_content(word: Word) -> bool:
    is_adverb = word.tag == "ADV" and word.lemma.endswith(("ly", "almost"))
    is_open_class = is_adverb or word.tag in ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
    return is_open_class and word.lemma not in WITHOUT_A_CONCEPT and bool(letters(word.form))


def is_spelt_from(symbol: str, word: Word) -> bool:
    forms = filter(None, (word.form, word.lemma, homeland(word.form)))
    return any(letters(form)[:4] in letters(symbol) for form in forms if letters(form))


class AlignedDrs:
    """A parse's referents and relations, with each referent aligned to the treebank's words."""

    def __init__(self, sentence: TreebankSentence, parse: Parse) -> None:
        self.sentence = sentence
        self.referents: dict[int, set[str]] = defaultdict(set)  # by word
        self.homes: dict[str, str] = {}  # the box of each referent's first concept
        self.names: list[str] = []
        self.relations: list[tuple[str, str, str, str]] = []
        self.nesting = networkx.DiGraph()  # from a box or a proposition to the boxes in it
        for clause, span in parse.spans().items():
            box, label, *terms = str(clause).split(" ")
            referents = list(filter(REFERENT.fullmatch, terms))
            if inner := list(filter(BOX.fullmatch, terms)):
                self.nesting.add_edges_from(product([box, *referents], inner))
            elif len(referents) == 2 and not label.startswith("Temp_"):
                self.relations.append((box, label, *referents))
            elif len(referents) == 1:
                self._describe(box, label, terms, span and span.characters)
        content = (n for n in self.referents if is_content(sentence.words[n]))
        self.spelt = {referent for n in content for referent in self.referents[n]}

    def _describe(
        self, box: str, label: str, terms: Sequence[str], characters: Sequence[int] | None
    ) -> None:
        referent, *constants = terms
        if not constants:
            self.homes.setdefault(referent, box)
        elif label == "Name" and letters(constants[0]):
            self.names += constants
        is_value = constants and label != "Name"
        for number in self.sentence.words_at(characters) if characters else ():
            word = self.sentence.words[number]
            if is_value or word.tag == "PRON" or is_spelt_from(" ".join(constants) or label, word):
                self.referents[number].add(referent)

    def within(self, holder: str | None) -> set[str]:
        return networkx.descendants(self.nesting, holder) if holder in self.nesting else set()

    def are_linked(self, head: int, dependent: int) -> bool:
        """Whether a short path, through no other word's referent, joins two words."""
        starts, ends = self.referents[head], self.referents[dependent]
        reached, passable = set(starts), set(starts)
        for _ in range(MOST_RELATIONS):
            pairs = (relation[2:] for relation in self.relations)
            step = {end for pair in pairs if not passable.isdisjoint(pair) for end in pair}
            boxes = {box for referent in step for box in self.within(referent)}
            reached |= step | {referent for referent, box in self.homes.items() if box in boxes}
            passable |= step - self.spelt
        is_clause = self.sentence.words[dependent].basic_relation in OF_CLAUSES
        are_apart = any(self.homes.get(a) != self.homes.get(b) for a, b in product(starts, ends))
        return not reached.isdisjoint(ends) or (is_clause and are_apart)

    def is_split(self, event: str) -> bool:
        home = self.homes.get(event)
        roles = ((box, name) for box, name, first, _ in self.relations if first == event)
        return any(
            box != home and (home in self.within(box) or name.lower() in CORE_ROLES)
            for box, name in roles
        )


def checks(drs: AlignedDrs) -> Iterator[tuple[str, bool]]:
    """Yield the name of each check on one sentence, and whether it finds an error."""
    sentence, dependencies = drs.sentence, networkx.Graph()
    content = {n: word for n, word in enumerate(sentence.words) if is_content(word)}
    for number, word in enumerate(sentence.words):
        weight = word.basic_relation not in WITHIN_A_PHRASE
        dependencies.add_edge(number, -1 if word.head is None else word.head, weight=weight)
    for number, word in content.items():
        yield "kept", not drs.referents[number]
        if word.head in content and word.basic_relation in LINKING:
            yield "linked", not drs.are_linked(word.head, number)
        for event in drs.referents[number] if word.tag == "VERB" else ():
            yield "split", drs.is_split(event)
    for name in drs.names:
        yield "invented", not any(is_spelt_from(name, word) for word in sentence.words)
    distances = dict(networkx.all_pairs_dijkstra_path_length(dependencies))
    for _, _, *ends in drs.relations:
        if drs.spelt.issuperset(ends):
            places = ([n for n, own in drs.referents.items() if end in own] for end in ends)
            yield "stray", min(distances[a][b] for a, b in product(*places)) > MOST_DEPENDENCIES


def scores(sentences: Sequence[TreebankSentence], parses: Iterable[Parse]) -> dict[str, float]:
    """Return percentages: of successes for kept, linked and whole, and of errors for the rest."""
    totals, errors = Counter[str](), Counter[str]()
    for sentence, parse in zip(sentences, parses, strict=True):
        results = list(checks(AlignedDrs(sentence, parse)))
        results.append(("whole", any(is_error for _, is_error in results)))
        totals.update(name for name, _ in results)
        errors.update(name for name, is_error in results if is_error)
    names = ("kept", "linked", "stray", "invented", "split", "whole")
    rates = {name: 100 * errors[name] / max(totals[name], 1) for name in names}
    return rates | {name: 100 - rates[name] for name in ("kept", "linked", "whole")}


def main(model: list[str] = shipped_names(), treebank: str = DEV_TREEBANKS[1]) -> None:
    """Each sentence is parsed alone, from raw text."""
    sentences = list(read_treebank(treebank))

    def row(name: str) -> list[str]:
        found = scores(sentences, Parser.load(name).pipe(s.text for s in sentences))
        return [f"`{name}`", *(f"{value:.1f}" for value in found.values())]

    print_table(["Model", "Kept", "Linked", "Stray", "Invented", "Split", "Whole"], map(row, model))


if __name__ == "__main__":
    typer.run(main)
