"""Writes model-labelled SBN for a treebank and for SemCor, corrected by what people marked there.

The teacher parses a treebank's sentence in agreement with its gold syntax, and the roles then get
VerbNet's names. In SemCor, its senses and its kinds of name are put right.
"""

import csv
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from drts_allennlp import Document, Parse, Parser
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.corpora.treebank import TreebankSentence
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.text import wordnet
from drts_allennlp.text.spans import token_offsets
from recipes.labelling import parsed, treebank_sentences, with_gold_syntax
from recipes.rule_made_items import GOLD, read_gold
from recipes.semcor import TaggedSentence, read_semcor
from recipes.unlabelled_texts import sample

RoleNames = Mapping[tuple[str, str], Sequence[str]]  # VerbNet's, by a roleset and an argument

MOST_SEMCOR_WORDS = 22
# For each kind of name, a concept, and WordNet's lexicographer files of those that will do as well.
NAMES = {
    "person": ("person.n.01", (3, 5, 18)),
    "location": ("location.n.01", (3, 6, 14, 15, 17)),
    "group": ("organization.n.01", (6, 14, 15)),
}


def verbnet_names(path: str = "$DRTS_DATA/propbank-roles.tsv") -> RoleNames:
    """Only the names that the PMB uses too."""
    used = {role.name for _, sbn in read_gold(GOLD) for _, role, _ in sbn.edges()}
    with Path(with_data_folder(path)).open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["roleset"], row["argument"]): [n for n in row["verbnet"].split() if n in used]
            for row in csv.DictReader(file, delimiter="\t")
        }


def with_role_names(parse: Parse, sentence: TreebankSentence, names: RoleNames) -> Sbn:
    """A role into an argument gets VerbNet's name, if the verb then has no name twice."""
    sbn, offsets = parse.sbn, token_offsets(parse.document)[0]
    concepts, nodes = sbn.concepts(), list(sbn.nodes)
    words = {n: sentence.words_at(offsets[c.tokens[0]]) for n, c in concepts.items() if c.tokens}
    renamed = {position: [] for position in concepts}
    for source, role, target in sbn.edges():
        predicate = next(filter(None, map(sentence.predicates.get, words.get(source, ()))), None)
        is_open = predicate and ".v." in concepts[source].synset and role.name != "Time"
        spans = predicate.arguments if is_open and target in words else ()
        labels = (label for label, span in spans if not set(span).isdisjoint(words[target]))
        allowed = next((names.get((predicate.roleset, label)) for label in labels), None)
        is_right = not allowed or role.name in allowed
        renamed[source].append(role if is_right else replace(role, name=allowed[0]))
    for position, roles in renamed.items():
        if len({role.name for role in roles}) >= len({r.name for r in concepts[position].roles}):
            nodes[position] = replace(concepts[position], roles=tuple(roles))
    return Sbn(tuple(nodes))


def with_senses(parse: Parse, sentence: TaggedSentence) -> Sbn:
    def corrected(concept: Concept) -> Concept:
        lemma, pos, number = concept.synset.rsplit(".", 2)
        if (sense := sentence.senses.get(concept.tokens, "")).startswith(f"{lemma}.{pos}."):
            return replace(concept, synset=sense)
        spelt = (role.tokens for role in concept.roles if role.name == "Name")
        kind = next(filter(None, map(sentence.names.get, spelt)), None)
        if kind in NAMES and int(number) <= len(senses := wordnet.senses(lemma, pos)):
            table = wordnet.table()
            if table.classes[table.synsets[senses[int(number) - 1]]] not in NAMES[kind][1]:
                return replace(concept, synset=NAMES[kind][0])
        return concept

    return Sbn(tuple(corrected(n) if isinstance(n, Concept) else n for n in parse.sbn.nodes))


def is_learnable(parse: Parse) -> bool:
    """It has no warning, and its verbs stand in the order of their words, as slots need."""
    concepts = parse.sbn.concepts().values()
    places = [c.tokens[0] for c in concepts if c.tokens and ".v." in c.synset]
    return not parse.warnings and places == sorted(places)


def main(
    teacher: str,
    target: Path,
    from_treebank: int = 7000,
    from_semcor: int = 6000,
    device: str = "cpu",
    precision: str = "float32",
    jobs: int = 1,
) -> None:
    """TARGET gets JSON Lines. Only sentences with a verb that people have marked are taken."""
    marked, names = treebank_sentences(from_treebank), verbnet_names()
    semcor = {s.text: s for s in read_semcor() if any(".v." in n for n in s.senses.values())}
    tagged = [semcor[text] for text in sample(semcor, from_semcor, MOST_SEMCOR_WORDS)]
    documents = [*map(with_gold_syntax, marked), *(Document((s.tokens,)) for s in tagged)]
    parser = Parser.load(teacher, device=device, precision=precision)
    parses = parsed(parser, documents, jobs)
    items = [(p, with_role_names(p, s, names)) for s, p in zip(marked, parses, strict=False)]
    items += ((p, with_senses(p, s)) for s, p in zip(tagged, parses, strict=True))

    lines = [{"sentences": p.sentences, "sbn": str(sbn)} for p, sbn in items if is_learnable(p)]
    target.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    typer.echo(f"Wrote {len(lines):,} of {len(items):,} sentences to {target}", err=True)


if __name__ == "__main__":
    typer.run(main)
