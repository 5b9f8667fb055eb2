"""Writes model-labelled SBN for the treebanks and SemCor, corrected by what people marked there.

The teacher parses a treebank's sentence in agreement with its gold syntax. The labels then correct
the names of roles in EWT, the classes of names in GUM and SemCor, and the senses in SemCor.
"""

import csv
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from drts_allennlp import Document, Parse, Parser
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.corpora.treebank import TreebankSentence
from drts_allennlp.corpora.treebank_clauses import LOC
from drts_allennlp.english import word_classes
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.text import wordnet
from drts_allennlp.text.spans import token_offsets
from recipes.labelling import (
    GUM,
    parsed,
    treebank_sentences,
    with_gold_dependencies,
    with_gold_syntax,
)
from recipes.pmb_gold import read_gold
from recipes.semcor import TaggedSentence, read_semcor
from recipes.unlabelled_texts import sample

RoleNames = Mapping[tuple[str, str], Sequence[str]]  # VerbNet's, by a roleset and an argument

MOST_SEMCOR_WORDS = 35
# For each kind of name: its default concept, and the WordNet lexicographer files that also fit.
PERSON = ("person.n.01", (word_classes.ANIMAL, word_classes.PERSON))
PLACE = ("location.n.01", (6, 14, 15, 17))
GROUP = ("organization.n.01", (6, 14, 15))
THING = ("entity.n.01", tuple(number for number in range(4, 29) if number != word_classes.PERSON))
NAMES = {"person": PERSON, "location": PLACE, "place": PLACE, "group": GROUP, "organization": GROUP}
NAMES |= dict.fromkeys(("abstract", "event", "object", "substance"), THING)
# A mention that opens at a word of GUM: its type, and the place of its head from 1.
MENTION = re.compile(r"\(\d+-([a-z]+)(?:-[^-()]*){3}-(\d+)")


def verbnet_names(path: str = "$DRTS_DATA/propbank-roles.tsv") -> RoleNames:
    """Map each PropBank (roleset, argument) to those of its VerbNet roles that the PMB uses."""
    used = {role.name for sbn in read_gold() for _, role, _ in sbn.edges()}
    with Path(with_data_folder(path)).open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["roleset"], row["argument"]): [n for n in row["verbnet"].split() if n in used]
            for row in csv.DictReader(file, delimiter="\t")
        }


def with_role_names(parse: Parse, sentence: TreebankSentence, names: RoleNames) -> Sbn:
    """Return the parse's SBN, with its verbs' roles renamed to match the gold PropBank labels.

    A verb keeps its predicted roles if renaming would give two of them the same name.
    """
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


def with_name_classes(sbn: Sbn, kind_of: Callable[[tuple[int, ...]], str | None]) -> Sbn:
    """Replace a name's concept if it is not of the kind that ``kind_of`` gives for its tokens."""

    def corrected(concept: Concept) -> Concept:
        spelt = (role.tokens for role in concept.roles if role.name == "Name" and role.tokens)
        kind = next(filter(None, map(kind_of, spelt)), None)
        if kind in NAMES and wordnet.class_of(concept.synset) not in (None, *NAMES[kind][1]):
            return replace(concept, synset=NAMES[kind][0])
        return concept

    return Sbn(tuple(corrected(n) if isinstance(n, Concept) else n for n in sbn.nodes))


def with_places(sbn: Sbn, parse: Parse) -> Sbn:
    """Make a name a place if it heads an ``ARGM-LOC`` in the parse's gold syntax."""
    places = {arc.argument for arc in parse.syntax[0].adverbials or () if arc.label == LOC}
    return with_name_classes(sbn, lambda tokens: None if places.isdisjoint(tokens) else "place")


def with_entity_types(parse: Parse, sentence: TreebankSentence) -> Sbn:
    """Return the parse's SBN, with the concepts of names corrected by GUM's entity types."""
    offsets = token_offsets(parse.document)[0]
    types = {
        start + int(head) - 1: kind
        for start, word in enumerate(sentence.words)
        for feature in word.features
        for kind, head in MENTION.findall(feature)
    }

    def kind_of(tokens: tuple[int, ...]) -> str | None:
        words = sentence.words_at((offsets[tokens[0]][0], offsets[tokens[-1]][1]))
        heads = (word for word in words if sentence.words[word].head not in words)
        return types.get(next(heads, -1))

    return with_name_classes(parse.sbn, kind_of)


def with_senses(parse: Parse, sentence: TaggedSentence) -> Sbn:
    def corrected(concept: Concept) -> Concept:
        sense, word = sentence.senses.get(concept.tokens, ""), concept.synset.rpartition(".")[0]
        return replace(concept, synset=sense) if sense.startswith(f"{word}.") else concept

    sbn = with_name_classes(parse.sbn, sentence.names.get)
    return Sbn(tuple(corrected(n) if isinstance(n, Concept) else n for n in sbn.nodes))


def is_learnable(parse: Parse) -> bool:
    """Return whether a parse has no warning and has its verbs in text order.

    The slot decoder can only learn nodes that are in text order.
    """
    concepts = parse.sbn.concepts().values()
    places = [c.tokens[0] for c in concepts if c.tokens and ".v." in c.synset]
    return not parse.warnings and places == sorted(places)


def main(
    teacher: str,
    network: Path,
    target: Path,
    from_ewt: int = 6500,
    from_gum: int = 3000,
    from_semcor: int = 4000,
    device: str = "cpu",
    precision: str = "float32",
    jobs: int = 1,
) -> None:
    """Label sentences with the parser TEACHER, correct them, and write JSON Lines to TARGET.

    NETWORK is the syntax network that predicts the PropBank arguments in GUM.
    """
    ewt, gum = treebank_sentences(from_ewt), treebank_sentences(from_gum, GUM)
    semcor = {s.text: s for s in read_semcor() if any(".v." in n for n in s.senses.values())}
    tagged = [semcor[text] for text in sample(semcor, from_semcor, MOST_SEMCOR_WORDS)]
    documents = [*map(with_gold_syntax, ewt), *with_gold_dependencies(gum, network)]
    documents += (Document((s.tokens,)) for s in tagged)
    parser = Parser.load(teacher, device=device, precision=precision)
    parses, names = parsed(parser, documents, jobs), verbnet_names()
    pairs = zip(ewt, parses, strict=False)
    items = [(p, with_places(with_role_names(p, s, names), p)) for s, p in pairs]
    items += ((p, with_entity_types(p, s)) for s, p in zip(gum, parses, strict=False))
    items += ((p, with_senses(p, s)) for s, p in zip(tagged, parses, strict=True))

    lines = [{"sentences": p.sentences, "sbn": str(sbn)} for p, sbn in items if is_learnable(p)]
    target.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    typer.echo(f"Wrote {len(lines):,} of {len(items):,} sentences to {target}", err=True)


if __name__ == "__main__":
    typer.run(main)
