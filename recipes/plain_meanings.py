"""Reduces an SBN to what the GMB also annotates: a concept per word, roles and prepositions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from drts_allennlp import Document
from drts_allennlp.english import determiners, function_words, verbs
from drts_allennlp.english.lists import any_of, words
from drts_allennlp.english.negation import NOT, negative_words, question_tag
from drts_allennlp.meaning import Atom, Box, Constant, Drs, Scope, Term, rename
from drts_allennlp.meaning.dialects import INSTANCE, SBN_EQUAL, SUBSET
from drts_allennlp.meaning.grounding.words import describes
from drts_allennlp.meaning.sbn import read_sbn, to_tree
from drts_allennlp.text.senses import lemmas_by_pos
from recipes.sbn_alignment import aligned

PREPOSITIONS = function_words.PREPOSITIONS | words("beside down up")
DEFINITE = determiners.DEFINITES - words("both whose")
DETERMINERS = DEFINITE | determiners.ARTICLES | determiners.UNIVERSALS | words("some any no")
# Words that need no concept of their own.
SILENT = re.compile(
    r"\W+|"
    + any_of(
        DETERMINERS,
        NOT | function_words.COORDINATORS - {"yet"} | function_words.DISJUNCTIONS,
        verbs.AUXILIARIES | verbs.MODALS | words("ca wo 've 'd 'll ought"),
        words("never longer neither either if because although to who whom which please let"),
    )
)
POSSESSIVE = determiners.POSSESSIVES - determiners.GENITIVE_MARKS
PRONOUN_CONCEPTS = {"male": "male", "female": "female", "person": "person", "time": "unit_of_time"}
PRONOUN_CONCEPTS |= {name: name for name in ("location", "reason", "manner")}
SAME = "Same"
# What an atom of a plain meaning is, beside a role.
PREPOSITION, POSSESSOR, COMPOUND, MEMBER, NUMBER, TENSE = (f"<{n}>" for n in range(6))


class Unconvertible(Exception):
    """Says why the rules do not cover an item."""


@dataclass
class Meaning:
    """A tree whose concepts are a name and a kind, as in ``dog n``, and are all anchored.

    The kinds are WordNet's parts of speech, `name` and `pronoun`.
    """

    tree: Box
    words: list[str]
    lemmas: list[str]
    asked: set[Term] = field(default_factory=set)

    def atoms(self) -> list[Atom]:
        return [atom for box in self.tree.boxes() for atom in box.atoms]

    def concepts(self) -> dict[Term, Atom]:
        """The first concept of each referent."""
        return {a.arguments[0]: a for a in self.atoms()[::-1] if len(a.arguments) == 1}

    def change(self, changes: dict[Atom, list[Atom]]) -> None:
        def change(_: int, box: Box) -> Box:
            return replace(box, atoms=tuple(n for a in box.atoms for n in changes.get(a, [a])))

        self.tree = self.tree.rebuild(change)

    def merge(self, old: Term, new: Term) -> None:
        self.tree = rename(self.tree, lambda variable: new if variable == old else variable)

    def covered(self) -> set[int]:
        return {t for atom in self.atoms() if describes(atom) for t in atom.tokens}

    def phrase_start(self, term: Term) -> int:
        """The first token of a referent's noun phrase, with its modifiers and determiners."""
        members = {term}
        for atom in self.atoms() * 2:
            if len(atom.arguments) == 2 and atom.arguments[0].sort in "XS":
                members |= set(atom.arguments) if members & set(atom.arguments) else set()
        start = self.concepts()[term].tokens[0]
        tokens = {
            t for a in self.atoms() if describes(a) and a.arguments[0] in members for t in a.tokens
        }
        while start and (start - 1 in tokens or self.words[start - 1] in DETERMINERS):
            start -= 1
        return start


def kind_of(concept: Atom) -> str:
    return concept.relation.rpartition(" ")[2]


def plain_meaning(document: Document) -> Meaning:
    if len(document.sentences) > 1:
        raise Unconvertible("several sentences")
    tokens, lemmas = document.sentences[0], list(document.lemmas[0])
    # The tree view would make a pronoun's referent that of its antecedent, which comes last here.
    sbn = read_sbn(str(document.sbn).replace(" ANA ", f" {SAME} "))
    tree = to_tree(aligned(sbn, tokens, lemmas))
    meaning = Meaning(tree, [token.lower().replace("’", "'") for token in tokens], lemmas)
    for step in (without_helpers, name_concepts, add_silent_words, name_relations, plain_scopes):
        step(meaning)
    while link := next((atom for atom in meaning.atoms() if atom.relation == SAME), None):
        meaning.change({link: []})
        meaning.merge(*link.arguments)
    used = meaning.covered() | {a.tokens[0] for a in meaning.atoms() if a.relation == PREPOSITION}
    for token, word in enumerate(meaning.words):
        if token not in used and not SILENT.fullmatch(word) and not is_logical(meaning, token):
            raise Unconvertible("a word without a concept")
    return meaning


def is_logical(meaning: Meaning, token: int) -> bool:
    """Whether a word is part of a quantifier or of a question, which is not a concept."""
    before, word, after = ["", *meaning.words, ""][token : token + 3]
    return bool(
        (word == "of" and before in DETERMINERS)
        or (word, after) == ("at", "all")
        or token in question_tag(meaning.words)
        or (meaning.asked and word in ("what", "how", "many", "much"))
    )


def without_helpers(meaning: Meaning) -> None:
    """Merge referents that have no word, such as "person" with the ``Role`` "teacher", in place.

    Such a referent is merged with its role, or with the referent that it equals or is part of.
    """
    for atom in meaning.atoms():
        if atom.relation == "Role" and not isinstance(atom.arguments[1], Constant):
            concept = meaning.concepts()[atom.arguments[0]]
            meaning.change({atom: []} | ({} if concept.tokens else {concept: []}))
            meaning.merge(*atom.arguments[::-1])
    while helping := next(helpers(meaning), None):
        atom, helper, other = helping
        meaning.change({atom: [], helper: []})
        meaning.merge(helper.arguments[0], other)


def helpers(meaning: Meaning) -> Iterator[tuple[Atom, Atom, Term]]:
    concepts, atoms = meaning.concepts(), meaning.atoms()
    for atom in atoms:
        if atom.relation in ("SubOf", SUBSET, SBN_EQUAL, INSTANCE) and not describes(atom):
            for one, other in (atom.arguments, atom.arguments[::-1]):
                links = [a for a in atoms if a.relation == atom.relation and one in a.arguments]
                is_bare = (
                    one in concepts
                    and concepts[one].relation == "entity.n.01"
                    and not concepts[one].tokens
                )
                if is_bare and len(links) == 1:
                    yield atom, concepts[one], other


def name_concepts(meaning: Meaning) -> None:
    """Rewrite synsets and constants as words, names, numbers and tenses, in place.

    A concept that is aligned to no word is removed.
    """
    changes: dict[Atom, list[Atom]] = {}
    concepts, atoms = meaning.concepts(), meaning.atoms()
    constants = {
        (a.arguments[0], a.relation, str(a.arguments[1]))
        for a in atoms
        if len(a.arguments) == 2 and describes(a)
    }
    meaning.asked = {term for term, _, value in constants if value == "?"}
    named = {term for term, role, value in constants if role == "Name" and value != "?"}
    for atom in filter(describes, atoms):
        term, changes[atom] = atom.arguments[0], []
        if len(atom.arguments) == 1 and atom.tokens:
            changes[atom] = concept_atoms(meaning, atom, term in named and atom is concepts[term])
        elif str(atom.arguments[-1]) == "now" and term.sort == "T":
            changes[atom] = [Atom(f"{TENSE} {atom.relation}", (term, Constant("now")))]
        elif len(atom.arguments) == 1 and "hearer" in {v for t, _, v in constants if t == term}:
            changes[atom] = [Atom("hearer silent", (term,), 0, ())]
    meaning.change(changes)
    for atom in meaning.atoms():
        owner, last = atom.arguments[0], meaning.concepts().get(atom.arguments[-1])
        if atom.relation == "Quantity" and last and last.relation == NUMBER:
            meaning.change(
                {atom: [replace(last, arguments=(owner, Constant("CARD_NUMBER")))], last: []}
            )
    for atom in meaning.atoms():
        if atom.relation == NUMBER and len(atom.arguments) == 1:
            meaning.change(
                {atom: [replace(atom, arguments=(*atom.arguments, Constant("CARD_NUMBER")))]}
            )
    kept = {a.arguments[0] for a in meaning.atoms() if describes(a)}
    kept |= {s.label for box in meaning.tree.boxes() for s in box.scopes}
    uses = [a for a in meaning.atoms() if a.relation in (SUBSET, SBN_EQUAL) and not describes(a)]
    kept |= {
        t
        for a in uses
        for t in a.arguments
        if t.sort == "X" and sum(t in b.arguments for b in uses) > 1
    }
    lost = [a for a in meaning.atoms() if not describes(a) and not kept.issuperset(a.arguments)]
    if any(term.sort == "E" and term not in kept for atom in lost for term in atom.arguments):
        raise Unconvertible("a verb without a word")
    meaning.change({atom: [] for atom in lost})


def concept_atoms(meaning: Meaning, atom: Atom, is_name: bool) -> list[Atom]:
    (lemma, pos, _), (first, *rest) = atom.relation.rsplit(".", 2), atom.tokens
    word, term = meaning.words[first], atom.arguments[0]

    def at(token: int, name: str, kind: str, of: Term = term) -> Atom:
        meaning.lemmas[token] = meaning.lemmas[token] if kind == "pronoun" else name
        return Atom(f"{name} {kind}", (of,), 0, (token,))

    if lemma == "quantity":
        return [replace(atom, relation=NUMBER)]
    if is_name:
        if lemmas_by_pos(word).get("a") and not rest and word != meaning.lemmas[first]:
            raise Unconvertible("the adjective of a place")
        return [replace(atom, relation=f"{'_'.join(meaning.words[t] for t in atom.tokens)} name")]
    if (lemma in PRONOUN_CONCEPTS or lemma == "entity") and lemma not in lemmas_by_pos(word).get(
        "n", ()
    ):
        is_thing = word.startswith(("the", "none"))
        concept = "thing" if is_thing else PRONOUN_CONCEPTS.get(lemma, "thing")
        return [at(first, word, "n") if word in ("one", "there") else at(first, concept, "pronoun")]
    parts = lemma.split("_")
    if not rest and (len(parts) == 1 or pos == "v"):
        name = word if pos in "ar" or "-" in word else parts[0]
        if name != word and name not in (meaning.lemmas[first], *lemmas_by_pos(word).get(pos, ())):
            raise Unconvertible("a concept in another spelling")
        return [at(first, name, pos)]
    if pos == "v" and all(meaning.words[t] in verbs.PARTICLES for t in rest):
        return [at(first, parts[0], "v"), *(at(t, meaning.words[t], "r") for t in rest)]
    if pos == "n" and len(parts) == len(atom.tokens) == 2:
        modifier = term._replace(number=100 + first)
        compound = Atom(COMPOUND, (term, modifier))
        return [at(rest[0], parts[1], "n"), at(first, parts[0], "n", modifier), compound]
    raise Unconvertible("a phrase")


def add_silent_words(meaning: Meaning) -> None:
    """Add a condition for each adverb or particle that the PMB omits and the GMB annotates."""
    verbs = [a for a in meaning.atoms() if len(a.arguments) == 1 and kind_of(a) in ("v", "a")]
    covered, added = meaning.covered(), {verb: [verb] for verb in verbs}
    for token, word in enumerate(meaning.words):
        if (
            token in covered
            or SILENT.fullmatch(word)
            or not verbs
            or "r" not in lemmas_by_pos(word)
        ):
            continue
        following = "".join(meaning.words[token + 1 : token + 2])
        if word not in PREPOSITIONS or not following.isalnum() or following in PREPOSITIONS:
            verb = min(verbs, key=lambda verb: (kind_of(verb) != "v", abs(verb.tokens[0] - token)))
            added[verb].append(Atom(f"{word} r", verb.arguments, 0, (token,)))
            meaning.lemmas[token] = word
    meaning.change(added)


def name_relations(meaning: Meaning) -> None:
    """Replace each role by the preposition, possessive or compound that expresses it, if any."""
    concepts, covered, changes = meaning.concepts(), meaning.covered(), {}
    for atom in meaning.atoms():
        if describes(atom) or atom.relation in (COMPOUND, SAME):
            continue
        ends = [concepts[t].tokens if t in concepts else () for t in atom.arguments]
        if atom.relation == "Sub" and not ends[0]:
            changes[atom] = [Atom(MEMBER, atom.arguments[::-1])]
        if not all(ends) or atom.arguments[1].sort not in "XT":
            continue
        source, target = atom.arguments
        if source.sort == "X" and ends[1][0] < ends[0][0]:
            between = meaning.words[ends[1][-1] : ends[0][0]]
            if between[0] in POSSESSIVE or between[1:2] in (["'s"], ["'"]):
                changes[atom] = [Atom(POSSESSOR, atom.arguments)]
            elif len(between) == 1:
                changes[atom] = [Atom(COMPOUND, atom.arguments)]
        elif source.sort == "X" and meaning.words[ends[0][0]] in POSSESSIVE:
            changes[atom] = [Atom(POSSESSOR, (target, source))]
        token = meaning.phrase_start(target) - 1
        is_free = token >= 0 and token not in covered and not is_logical(meaning, token)
        word = meaning.words[token] if is_free else ""
        if atom not in changes and word in PREPOSITIONS:
            if (
                word == "by"
                and source.sort == "E"
                and atom.relation in ("Agent", "Causer", "Stimulus")
            ):
                meaning.words[token] = "be"  # The agent of a passive needs no word.
            elif source.sort != "X" or ends[0][0] < token:
                changes[atom] = [Atom(PREPOSITION, atom.arguments, 0, (token,))]
                covered.add(token)
    meaning.change(changes)


def plain_scopes(meaning: Meaning) -> None:
    """Rewrite nested negations as ``OR``, or as ``IMP`` if the text has a word such as "every"."""
    is_universal = any(map(determiners.UNIVERSAL_WORD.fullmatch, meaning.words))

    def plain(scope: Scope) -> Scope:
        box = scope.boxes[0]
        if scope.kind != "NOT":
            return scope
        if not isinstance(box, Drs):
            raise Unconvertible("a clause that is tied to a negation")
        negations = [inner for inner in box.scopes if inner.kind == "NOT"]
        if not box.atoms and len(negations) == len(box.scopes) == 2:
            return Scope("OR", tuple(inner.boxes[0] for inner in negations))
        has_verb = any(a.arguments[0].sort == "E" for a in box.atoms)
        if is_universal and negations and box.atoms and (not has_verb or "who" in meaning.words):
            rest = tuple(inner for inner in box.scopes if inner is not negations[-1])
            return Scope("IMP", (replace(box, scopes=rest), negations[-1].boxes[0]))
        return scope

    def outside_in(box: Box) -> Box:
        scopes = (Scope(s.label, tuple(map(outside_in, s.boxes))) for s in map(plain, box.scopes))
        return replace(box, scopes=tuple(scopes))

    meaning.tree = outside_in(meaning.tree)
    negations = sum(s.kind == "NOT" for box in meaning.tree.boxes() for s in box.scopes)
    if negations != len(negative_words(meaning.words)):
        raise Unconvertible("a negation without a word, or the reverse")
