"""A grammatical analysis of one sentence that is independent of any corpus's notation."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from drts_allennlp.corpora import Document
from drts_allennlp.corpora.syntax import DOER, Arc, Syntax
from drts_allennlp.corpora.treebank_clauses import NOMINAL_TAGS
from drts_allennlp.english import word_classes
from drts_allennlp.english.negation import NEGATIVE_PRONOUNS, NEGATIVE_WORDS
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.conditions import is_conjunction
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.links import Link, LinkKind, links_of, marker
from drts_allennlp.syntax.noun_phrases import NounPhrase, noun_phrase
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.regions import CONTENT, IF, Regions
from drts_allennlp.syntax.words import TITLE, WordKind, content_words, names
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spans import document_values
from drts_allennlp.text.spelling import plain_sentences
from drts_allennlp.text.values import Expression, expression_at

_CACHED_OUTLINES = 1024  # more than the sentences of most batches
_NOUNS = (WordKind.NOUN, WordKind.NAME)
_OF_NO_TIME = word_classes.PLACES | {word_classes.ANIMAL, word_classes.PERSON}


class Outline:
    """A sentence's predicates, modifiers, noun phrases, scopes and clauses.

    The outline resolves control, coordination, gapping, relative clauses and expletives. Words are
    identified by their token index.

    Args:
        tokens: The sentence's `plain_tokens`.
        syntax: The sentence's dependency tree and PropBank arguments.
        values: The sentence's value expressions.

    Attributes:
        tree: The dependency tree, with verbs omitted by gapping restored.
    """

    def __init__(
        self, tokens: Sequence[str], syntax: Syntax, values: Sequence[Expression] = ()
    ) -> None:
        self.tokens, self.values, self.tree = tokens, values, Dependencies(tokens, syntax)

    @cached_property
    def words(self) -> dict[int, WordKind]:
        """The kind of each content word. Each content word needs a node in the DRS."""
        return content_words(self.tokens, self.tree, self.values)

    @cached_property
    def names(self) -> list[list[int]]:
        """The tokens of each name."""
        return list(names(self.tokens, self.tree))

    @property
    def predicates(self) -> dict[int, list[Arc]]:
        """The nominal arguments of each verb, including shared and understood arguments."""
        return self.tree.participants

    @cached_property
    def adverbials(self) -> dict[int, dict[int, str]]:
        """For each clause or noun, the heads of its adverbials with labels such as ``ARGM-TMP``.

        PropBank gives the adverbials of "was ill on Monday" to "was". Here they belong to "ill".
        """
        tree, labels = self.tree, dict[int, dict[int, str]]()
        for predicate, token, label in tree.syntax.adverbials or ():
            head = tree.owners[predicate] if tree.tags[predicate] == "AUX" else predicate
            labels.setdefault(head, {})[token] = label
        return labels

    @property
    def events(self) -> list[int]:
        """The head tokens of the clauses that describe an event or a state.

        A verb that only acts as an operator, such as "have" in "have to leave", is left out.
        """
        tree = self.tree
        heads = (n for n in tree.clauses if tree.tags[n] != "VERB" or n in self.predicates)
        return [head for head in heads if not is_conjunction(tree, head)]

    @cached_property
    def links(self) -> list[Link]:
        """The dependencies between content words, except those within a date."""
        dates = [range(value.start, value.end) for value in self.values if value.is_moment]
        return [
            link
            for link in links_of(self.tree, self.words)
            if not any(link.head in date and link.dependent in date for date in dates)
        ]

    @cached_property
    def scopes(self) -> Regions:
        """The scopes of the negations, modals, quantifiers, conditions and propositions."""
        return Regions(self.tree)

    @cached_property
    def units(self) -> list[int]:
        """For each token, the index of the token that represents it, which is called its unit.

        A content word represents itself, and a name or a value expression is represented by its
        head. A function word has the unit of its head, and a relative pronoun that of its
        antecedent.
        """
        tree = self.tree
        units = [tree.antecedent(n) if tag == "PRON" else n for n, tag in enumerate(tree.tags)]
        units = [tree.owners[unit] for unit in units]
        for tokens in (*self.names, *(range(value.start, value.end) for value in self.values)):
            non_verbs = [token for token in tokens if token not in self.predicates]
            head = tree.owners[max(non_verbs, key=tree.sizes.__getitem__)] if non_verbs else -1
            units = [head if unit in non_verbs else unit for unit in units]
        return [gap if gap in tree.gaps else unit for gap, unit in enumerate(units)]

    @cached_property
    def nominals(self) -> set[int]:
        """The nouns, names, pronouns and numbers, less the numbers that count a noun."""
        tree = self.tree
        nouns = (n for n, tag in enumerate(tree.tags) if tag in NOMINAL_TAGS)
        return {noun for noun in nouns if tree.relations[noun] != "nummod"} | tree.arguments

    def phrases_of(self, head: int) -> dict[int, int]:
        """Number the arguments and adverbials of the clause at ``head``, from 0.

        The result maps each phrase's head token to its number. The agent comes first, and the other
        phrases follow in text order.
        """
        tree = self.tree
        doers = {arc.argument for arc in self.predicates.get(head, ()) if arc.label == DOER}
        heads = {*tree.phrases_of(head), *tree.dependents(head, "ccomp", "xcomp", "csubj")}
        heads |= set() if head in self.predicates else {head}
        ranked = sorted(heads, key=lambda token: (token not in doers, token))
        return {unit: n for n, unit in enumerate(dict.fromkeys(self.units[t] for t in ranked))}

    def functions(self, head: int) -> dict[int, str]:
        """Map the units (head tokens) of a clause's arguments to their grammatical functions.

        The labels are ``subject``, ``object`` and, for the indirect object, ``to``.
        """
        tree, labels = self.tree, dict[int, str]()
        nouns = *predicates.subject_and_object(tree, head), predicates.recipient(tree, head)
        for function, noun in zip(("subject", "object", "to"), nouns, strict=True):
            for member in () if noun is None else tree.members(noun):
                for word in self.same_thing(member):
                    labels.setdefault(self.units[word], function)
        return labels

    def phrase_head(self, token: int) -> int:
        """Return the head token of the whole noun phrase that ``token`` is in.

        "Three" in "three dogs" gives "dogs", and "cats" in "dogs and cats" gives "dogs". A title or
        an apposition gives the noun that it depends on.
        """
        noun = self.tree.heads[token] if self.tree.relations[token] == "nummod" else None
        return self.tree.leaders[self.same_thing(token if noun is None else noun)[0]]

    def preposition(self, token: int) -> str:
        """Return the preposition of the phrase that a word is in, or else an empty string."""
        tree = self.tree
        noun = token if tree.dependents(token, "case", "mark") else self.phrase_head(token)
        bounds = {tree.words[n] for n in tree.dependents(noun, "case") if n in self._in_bounds}
        return "_".join(word for word in marker(tree, noun).split("_") if word not in bounds)

    @cached_property
    def _in_bounds(self) -> set[int]:
        """The tokens "at" and "up" in "at most five" or "up to five": not prepositions here."""
        values = (value for value in self.values if value.bound)
        return {value.start for value in values if self.tree.words[value.start] in ("at", "up")}

    def noun_phrase(self, token: int) -> NounPhrase | None:
        """Return the phrase that a word heads, or `None` if the word only modifies a noun."""
        return noun_phrase(self.tree, token)

    def same_thing(self, token: int) -> list[int]:
        """Return a noun and the words of its phrase that describe or name the same entity.

        For "star" in "the tennis star Ann Lee", the result includes "star" and "Ann".
        """
        return list(self._same_things[token])

    @cached_property
    def _same_things(self) -> dict[int, list[int]]:
        tree, groups = self.tree, dict[int, list[int]]()
        level = tree.children[None]
        while level:
            for word in level:
                head, relation = tree.heads[word], tree.syntax.relations[word]
                is_in_a_name = (
                    tree.relations[word] == "compound" and tree.tags[head or 0] == "PROPN"
                )
                is_joined = relation in ("appos", "flat", TITLE) or (
                    is_in_a_name and tree.tags[word] in ("PROPN", "NOUN")
                )
                groups[word] = groups[head] if is_joined and head is not None else []
                groups[word].append(word)
            level = [child for word in level for child in tree.children[word]]
        return groups

    @cached_property
    def bounds(self) -> dict[int, tuple[range, str]]:
        """For each number with a bound, the tokens of the bound and its comparison sign.

        In "over 40", the bound is "over" and the sign is ``>``.
        """
        numbers = (token for token, kind in self.words.items() if kind is WordKind.NUMBER)
        return {token: bound for token in numbers if (bound := self._bound(token))}

    def _bound(self, number: int) -> tuple[range, str] | None:
        value = expression_at(self.values, number)
        if (
            not value
            or len(value.parts) != 1
            or value.is_moment
            or value.has_bound_sign(self.tokens)
        ):
            return None
        if value.bound:
            is_before = self.tokens[value.start].isalpha() and value.start < value.parts[0].start
            first = value.start if is_before else value.end - 1
            return range(first, value.parts[0].start if is_before else value.end), value.bound
        is_near = value.start > 0 and self.tree.words[value.start - 1] in ("nearly", "almost")
        return (range(value.start - 1, value.start), "<") if is_near else None

    def head_of_compound(self, token: int) -> int:
        """Return the last noun of the compound that a word is in, or else that word."""
        inner = ("compound", "amod")
        return next(
            n
            for n in self.upwards(token)
            if self.tree.relations[n] not in inner or self.tree.heads[n] is None
        )

    def is_denied(self, token: int) -> bool:
        """Return whether a token is negated.

        The token is a pronoun such as "nobody", has the determiner "no", or heads a clause whose
        innermost scope is a negation.
        """
        tree = self.tree
        if NEGATIVE_WORDS.isdisjoint(tree.words):
            return False
        is_quantified = tree.words[token] in NEGATIVE_PRONOUNS or "no" in tree.marks(token, "det")
        return is_quantified or (tree.is_clause(token) and self.scopes.at[token].kind == NOT)

    def is_expletive(self, token: int) -> bool:
        """Return whether a token is an "it" or a "there" that refers to nothing."""
        return self.tree.relations[token] == "expl"

    def is_temporal(self, link: Link) -> bool:
        """Return whether a link's preposition or conjunction may have a temporal sense.

        "After" may be temporal in "left after the meeting", but not in "ran after the bus".
        """
        tree, token = self.tree, link.dependent
        if link.kind is LinkKind.CLAUSE or expression_at(self.values, token):
            return True
        lemmas = lemmas_by_pos(tree.words[token]).get("n", ()) if tree.tags[token] != "PRON" else ()
        is_event = any(wordnet.first_classes(lemma, "n", 1) - _OF_NO_TIME for lemma in lemmas)
        return is_event or tree.words[token] in ("that", "this", "then")

    def is_adverbial(self, link: Link) -> bool:
        """Return whether a link's dependent is a clause that modifies a clause."""
        return self.tree.relations[link.dependent] == "advcl"

    def is_finite(self, clause: int) -> bool:
        """Return whether a clause has a tense or a modal."""
        return predicates.is_finite(self.tree, clause)

    def is_scoped(self, link: Link) -> bool:
        """Return whether a link's dependent is in a complement or an if-clause of its head.

        An example is "left" as a dependent of "said" in "Ann said that Bob left".
        """
        around = self.scopes.at[link.dependent].outwards()
        return any(region.kind in (CONTENT, IF) and region.head == link.head for region in around)

    def boundary(self, link: Link) -> int | None:
        """Return the first token of the later of two linked clauses.

        The result is `None` if one clause is in the middle of the other.
        """
        tree = self.tree
        (first, last), (start, end) = (tree.extents[n] for n in (link.dependent, link.head))
        if last < link.head and first == start:
            return next(
                n
                for n in range(last + 1, link.head + 1)
                if tree.tags[n] != "PUNCT" or n == link.head
            )
        is_last = all(tag == "PUNCT" for tag in tree.tags[last + 1 : end + 1])
        return tree.clause(link.dependent)[0] if first > link.head and is_last else None

    def counted(self, number: int) -> int | None:
        """Return the noun that a number counts, if any."""
        links = (link for link in self.links if link.kind is LinkKind.NUMBER)
        return next((link.head for link in links if link.dependent == number), None)

    def with_function_words(self, token: int) -> list[int]:
        """Return the tokens of a word or of its whole name, with its determiner."""
        tree = self.tree
        word_tokens = (n for n, owner in enumerate(tree.owners) if owner == tree.owners[token])
        return [
            n
            for n in word_tokens
            if tree.relations[n] not in ("cc", "punct", "case", "cop", "aux") or n == token
        ]

    def group_tokens(self, leader: int) -> list[int]:
        """Return the tokens that may anchor the node for a whole coordination, like "Ann and Bob".

        ``leader`` is the first conjunct. The last token returned is the last conjunction.
        """
        tree, members = self.tree, self.tree.lists[leader]
        start, tokens = tree.extents[leader][0], []
        if tree.is_disjunct(members[-1]) and (tree.tags[leader] != "PRON" or start < leader):
            tokens = [n for n in range(start, min(start + 2, leader + 1)) if tree.tags[n] != "PRON"]
        conjunctions = [word for member in members[1:] for word in tree.dependents(member, "cc")]
        return [*tokens, max(conjunctions, default=tree.extents[members[-1]][0])]

    def distinct_things(self) -> set[int]:
        """Return the tokens that need separate referents unless coreference merges them.

        These are the verbs, their arguments, and the other nouns that head a phrase.
        """
        tree = self.tree
        members = (member for head in tree.arguments for member in tree.members(head))
        heads = (
            link.dependent
            for link in self.links
            if link.kind is LinkKind.PHRASE and self.words.get(link.dependent) in _NOUNS
        )
        return {*self.predicates, *members, *heads}

    def upwards(self, token: int) -> Iterator[int]:
        """Yield a token and the heads above it."""
        above: int | None = token
        while above is not None:
            yield above
            above = self.tree.heads[above]

    def may_be_adjective(self, verb: int) -> bool:
        """Return whether a verb is a participle with no object or agent, as in "is closed"."""
        word = self.tree.words[verb]
        has_doer = any(arc.label == DOER for arc in self.predicates[verb])
        is_active = self.tree.dependents(verb, "obj") or (has_doer and not word.endswith("ing"))
        return word not in lemmas_by_pos(word).get("v", ()) and not is_active

    def may_be_verb(self, noun: int) -> bool:
        """Return whether a noun may be a mistagged verb.

        Such a noun has a subject, an object or an auxiliary, but no copula.
        """
        tree = self.tree
        is_verbal = tree.dependents(noun, "nsubj", "obj", "aux") and not tree.dependents(
            noun, "cop"
        )
        return bool(is_verbal) and noun not in tree.arguments

    def are_in_one_scope(self, one: int, other: int) -> bool:
        """Return whether two tokens are in the same scope, or one's scope contains the other's."""
        first, second = self.scopes.at[one], self.scopes.at[other]
        return (
            not (first.outer and second.outer)
            or first in second.outwards()
            or second in first.outwards()
        )


@lru_cache(_CACHED_OUTLINES)
def outline_of(
    tokens: tuple[str, ...], syntax: Syntax, values: tuple[Expression, ...] = ()
) -> Outline:
    """Return a sentence's outline.

    The result is cached, so that the decoder, coreference and DRS normalisation share it.
    """
    return Outline(tokens, syntax, values)


def outlines_of(document: Document) -> list[Outline]:
    """Return the outline of each sentence of a document, or none if it has no syntax."""
    if not document.syntax:
        return []
    sentences = plain_sentences(document.sentences)
    return list(map(outline_of, sentences, document.syntax, document_values(document)))
