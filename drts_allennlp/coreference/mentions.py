"""Finds the mentions in a parse: the pronouns, names and nouns that refer to its entities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from drts_allennlp.coreference import referring
from drts_allennlp.coreference.referring import PRONOMINAL, Agreement, Form
from drts_allennlp.corpora import Sentences
from drts_allennlp.english.determiners import DEFINITES
from drts_allennlp.english.function_words import CLOSED, NOUN_COORDINATORS, OF_PLACE
from drts_allennlp.english.pronouns import (
    INDEFINITES,
    ONLY_SUBJECTS,
    SUBJECTS,
    THIRD_PERSON_OBJECTS,
)
from drts_allennlp.meaning import Atom, Box, Constant, Term, Variable
from drts_allennlp.meaning.dialects import (
    ATTRIBUTES,
    CORE_ROLES,
    DATE,
    LOOSE_ROLES,
    NAME,
    NUMBER,
    ROLE,
    group_of,
    is_equation,
    plain_role,
    role_of,
)
from drts_allennlp.syntax.noun_phrases import NounPhrase
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text.values import expression_at, sentence_values

_COPULA = "be.v."
_MOST_MODIFIERS = 4


@dataclass(slots=True, eq=False)
class Mention:
    """A pronoun, a name, the head noun of a phrase, or the conjunction of a coordination.

    Attributes:
        sentence: The index of the mention's sentence, from 0.
        tokens: The mention's token positions in that sentence.
        form: The type of referring expression, such as a pronoun or a name.
        agreement: The genders, numbers and persons that the mention is compatible with.
        referent: The mention's DRS variable. It is `None` for a pronoun or a name that the parse
            has missed, and for a name that only modifies a noun, as in "the Boston lawyer".
        name: The words of a name in lower case, without titles. Empty for other mentions.
        quantity: The number that modifies the mention, if any.
        role: The mention's semantic role for the nearest verb, and whether the mention is before or
            after that verb.
        verbs: The events of which the mention is an argument.
        equals: The referents that the sentence equates with the mention, as in "Tom is a doctor".
        ties: Keys for the mention's relations to other entities, as in "the father of Tom". Two
            mentions that share a key cannot corefer.
        members: For a coordination, the tokens from the first conjunct to the last.
        phrase: The noun phrase of a noun or a name, if the model predicts syntax.
    """

    sentence: int
    tokens: range
    form: Form
    agreement: Agreement
    referent: Variable | None = None
    name: tuple[str, ...] = ()
    quantity: object = None
    role: str = ""
    verbs: set[Term] = field(default_factory=set)
    equals: list[Term] = field(default_factory=list)
    members: range | None = None
    ties: set[object] = field(default_factory=set)
    phrase: NounPhrase | None = None

    @property
    def extent(self) -> tuple[int, int, int]:
        """The mention's sentence index, start and end. A coordination spans its ``members``."""
        tokens = self.members or self.tokens
        return self.sentence, tokens.start, tokens.stop

    @property
    def is_pronoun(self) -> bool:
        """Whether the mention is a personal pronoun, of any person and case."""
        return self.form in PRONOMINAL

    @property
    def is_third_person_pronoun(self) -> bool:
        """Whether the mention is a form of "he", "she", "it" or "they", such as "him" or "its"."""
        return self.form in PRONOMINAL and not self.agreement & referring.DEICTIC


def may_corefer(sentences: Sentences) -> bool:
    """Return whether a text may contain coreference, by a quick check of its words.

    Most short single sentences fail the check.
    """
    if len(sentences) > 1:
        return True
    words = [token.lower() for token in sentences[0]]
    pronouns = [referring.PRONOUNS[word][1] for word in words if word in referring.PRONOUNS]
    is_lone_subject = words[0] in SUBJECTS  # No antecedent can precede it.
    if len(pronouns) > 1 or (
        pronouns and not is_lone_subject and not pronouns[0] & referring.DEICTIC
    ):
        return True
    content_words = [word for word in words if word not in CLOSED and word[0].isalpha()]
    return len(set(content_words)) < len(content_words)


def find_mentions(
    tree: Box, sentences: Sentences, outlines: Sequence[Outline] = ()
) -> list[Mention]:
    """Return the mentions of a DRS in text order. The DRS's atoms must be aligned to tokens.

    ``sentences`` has the text's `plain_tokens`. ``outlines``, the syntactic analyses of the
    sentences, identify the head nouns and their determiners. Without them, these are guessed from
    the neighbouring words.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> from drts_allennlp.meaning.grounding import Words, anchor, align_by_lemma
        >>> words = "The dog bit him".split()
        >>> tree = align_by_lemma(read_tree("DRS( dog( X1 ) male( X2 ) )"), [words])
        >>> mentions = find_mentions(anchor(tree, [Words.of(words, words)]), [words])
        >>> [(str(m.referent), m.form.name, m.tokens[0]) for m in mentions]
        [('X1', 'DEFINITE', 1), ('X2', 'PRONOUN', 3)]
    """
    atoms: list[list[Atom]] = [[] for _ in sentences]
    for box in tree.boxes():
        for atom in box.atoms:
            atoms[(box.sentence or 0) if atom.sentence is None else atom.sentence].append(atom)
    pairs = (pair for tokens in sentences for pair in pairwise(tokens))
    known_names = {token for before, token in pairs if token[0].isupper() and before[0].isalpha()}
    analyses = enumerate(zip_longest(sentences, atoms, outlines))
    return [
        m
        for number, analysis in analyses
        for m in _Sentence(number, *analysis).mentions(known_names)
    ]


def _with_true_groups(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Yield the mentions, dropping coordinations whose members are arguments of different verbs.

    In "I paid him and she left", "him and she" is not a group. A coordination without a referent
    gets the verbs that its members share.
    """
    for mention in mentions:
        members = [m for m in mentions if m.tokens[-1] in (mention.members or ()) and m.verbs]
        if members and not mention.referent:
            mention.verbs = set.intersection(*(member.verbs for member in members))
        if mention.verbs or mention.referent or not members:
            yield mention


class _Sentence:
    def __init__(
        self, number: int, tokens: Sequence[str], atoms: Sequence[Atom], outline: Outline | None
    ) -> None:
        self._number, self._tokens, self._outline = number, tokens, outline
        self._words = [token.lower() for token in tokens]
        self._at: dict[int, Variable] = {}  # the entity at each token
        self._events: dict[Term, Atom] = {}
        self._relations: dict[Term, list[Atom]] = defaultdict(list)
        attributes = {atom.arguments[-1] for atom in atoms if atom.relation in ATTRIBUTES}
        later = []
        for atom in atoms:
            first = atom.arguments[0]
            if len(atom.arguments) > 1:
                self._relations[first].append(atom)
                self._relations[atom.arguments[1]].append(atom)
            if not isinstance(first, Variable) or not atom.tokens:
                continue
            if first.sort == "E" and len(atom.arguments) == 1:
                self._events.setdefault(first, atom)
            elif first.sort == "X" and first in attributes:
                later.append((first, atom))
            elif first.sort == "X" and (len(atom.arguments) == 1 or atom.relation == NAME):
                self._at.update((token, first) for token in atom.tokens if token not in self._at)
        for attribute, atom in later:  # "Farmer" in person.n.01 Role farmer.n.01 is the person.
            owners = (a for a in self._relations[attribute] if a.relation == ROLE)
            owner = next((a.arguments[0] for a in owners), None)
            if isinstance(owner, Variable) and len(atom.arguments) == 1:
                self._at.update((token, owner) for token in atom.tokens if token not in self._at)
        self._verbs = {atom.tokens[0]: event for event, atom in self._events.items()}

    def mentions(self, known: set[str]) -> list[Mention]:
        mentions = sorted(self._candidates(known), key=lambda mention: mention.tokens.start)
        for mention in mentions:
            for atom in self._relations.get(mention.referent, ()):  # type: ignore[arg-type]
                self._note(mention, atom)
            place = mention.tokens.start
            if self._words[place] == "her" and self._starts_phrase(place + 1):
                mention.form = Form.POSSESSIVE
            if mention.form is Form.POSSESSIVE:
                mention.role, mention.verbs = "possessor", set()
            elif mention.form is Form.PRONOUN and place and self._words[place - 1] in OF_PLACE:
                mention.verbs = set()  # In "He took it with him", the pronoun may be the subject.
            elif (
                place - 1 in self._verbs
                and self._words[place] in THIRD_PERSON_OBJECTS
                and mention.is_pronoun
            ):
                mention.verbs.add(self._verbs[place - 1])  # even if the parse has missed its role
        for noun, pronoun in pairwise(mentions):
            between = self._words[noun.tokens.stop : pronoun.tokens.start]
            if between == ["of"] and pronoun.form is Form.PRONOUN and not noun.is_pronoun:
                for mention in (noun, pronoun):  # "a part of it", even if the parse has no relation
                    mention.ties.add(pronoun.extent)
        return list(self._without_modifiers(list(_with_true_groups(mentions))))

    def _without_modifiers(self, mentions: Sequence[Mention]) -> Iterator[Mention]:
        """Drop the mentions that only modify a noun. A name stays, but without its referent."""
        for mention in mentions:
            if mention.is_pronoun or mention.members or not self._modifies(mention):
                yield mention
            elif mention.name and not referring.is_adjective(self._tokens[mention.tokens[-1]]):
                fields = (mention.sentence, mention.tokens, mention.form, mention.agreement)
                yield Mention(*fields, name=mention.name, role=mention.role)

    def _modifies(self, mention: Mention) -> bool:
        """Whether a mention only modifies another noun.

        Without an outline, the test is whether the parse relates the mention to a later noun in the
        same phrase.
        """
        if self._outline:
            return mention.phrase is None
        relations = self._relations.get(mention.referent, ())  # type: ignore[arg-type]
        related = {mention.referent, *(term for atom in relations for term in atom.arguments)}
        end = mention.tokens.stop
        for place, word in enumerate(self._words[end : end + _MOST_MODIFIERS], end):
            if not word[0].isalpha() or word in CLOSED or place in self._verbs:
                break
            if place in self._at and self._at[place] in related and referring.noun_agreement(word):
                return bool(mention.name) or self._tokens[place].islower()  # not "the poet Ovid"
        return False

    def _starts_phrase(self, place: int) -> bool:
        """Whether the token at ``place`` is a noun or a modifier before a noun.

        This tells the possessive in "her old car" from the object in "saw her leave".
        """
        word = self._words[place] if place < len(self._words) else "."
        is_open = word[0].isalnum() and word not in CLOSED and place not in self._verbs
        return is_open and not self._at.keys().isdisjoint(range(place, place + 3))

    def _candidates(self, known_names: set[str]) -> Iterator[Mention]:
        number, tokens, at = self._number, self._tokens, self._at
        named: set[int] = set()
        for run in referring.names(tokens, known_names):
            named.update(run)
            name = tokens[run.start : run.stop]
            referent = next((at[token] for token in reversed(run) if token in at), None)
            if referent or (run.start and self._verbs.keys().isdisjoint(run)):
                agreement, proper = referring.name_agreement(name), referring.proper_part(name)
                # "Every Swede" is no name, but the first noun of "a Boston lawyer" is.
                form, phrase = self._form_and_phrase(run.stop - 1, run.start)
                is_counted = form is Form.INDEFINITE and self._words[run.start - 1] in CLOSED
                if is_counted and run.stop not in at:
                    yield Mention(number, run, form, agreement, referent, phrase=phrase)
                else:
                    yield Mention(
                        number, run, Form.NAME, agreement, referent, proper, phrase=phrase
                    )
        for place, token in enumerate(tokens):
            span, referent = range(place, place + 1), at.get(place)
            if pronoun := referring.pronoun(token):
                if not (self._outline and self._outline.is_expletive(place)):
                    yield Mention(number, span, *pronoun, referent)
            elif self._words[place] in NOUN_COORDINATORS:
                yield from self._coordination(place)
            elif referent and place not in named and (fits := referring.noun_agreement(token)):
                form, phrase = self._form_and_phrase(place, place)
                is_inner = not self._outline and self._compound_continues(place)
                if not (is_inner or referring.is_adverbial(self._words, place)):
                    yield Mention(number, span, form, fits, referent, phrase=phrase)

    def _form_and_phrase(self, head: int, start: int) -> tuple[Form, NounPhrase | None]:
        """Return the definiteness and the noun phrase of the noun or name ending at ``head``.

        ``start`` is its first token. The phrase is `None` if the syntax gives none.
        """
        phrase = self._outline.noun_phrase(head) if self._outline else None
        if not phrase or phrase.noun in (*INDEFINITES, *DEFINITES):
            return referring.determined(self._words, start, self._verbs), phrase
        if phrase.is_definite:
            return Form.DEFINITE, phrase
        return Form.INDEFINITE if phrase.is_indefinite else Form.BARE, phrase

    def _compound_continues(self, place: int) -> bool:
        """Whether the next token is a noun with the same referent, as in "police car"."""
        is_same = self._at.get(place + 1) == self._at[place]
        following = self._tokens[place + 1] if is_same else ""
        return (
            is_same
            and not referring.pronoun(following)
            and bool(referring.noun_agreement(following))
        )

    def _coordination(self, conjunction: int) -> Iterator[Mention]:
        """Yield the plural mention that a conjunction forms, if any.

        The group referent in the parse is preferred. Otherwise the group consists of the nouns on
        either side of the conjunction.
        """
        before, after = (
            [token for token in sorted(self._at) if side(token)]
            for side in (conjunction.__gt__, conjunction.__lt__)
        )
        if not before or not after:
            return

        def whole(atom: Atom) -> Term | None:
            is_choice = is_equation(atom) and self._words[conjunction] == "or"
            return atom.arguments[1] if is_choice else group_of(atom)

        groups: dict[Term, set[Term]] = defaultdict(set)
        for atom in self._relations[self._at[before[-1]]] + self._relations[self._at[after[0]]]:
            if (group := whole(atom)) is not None:
                groups[group] = set()
        for group, members in groups.items():
            relations = (a for a in self._relations[group] if whole(a) is not None)
            members.update(term for atom in relations for term in atom.arguments if term != group)
            places = [token for token in before + after if self._at[token] in members]
            if isinstance(group, Variable) and places and places[0] < conjunction < places[-1]:
                yield self._group(conjunction, range(places[0], places[-1] + 1), group)
                return
        if before[-1] == conjunction - 1 and self._verbs.keys().isdisjoint(
            range(conjunction, after[0])
        ):
            yield self._group(conjunction, range(before[-1], after[0] + 1), None)

    def _group(self, conjunction: int, members: range, referent: Variable | None) -> Mention:
        span, form = range(conjunction, conjunction + 1), Form.BARE
        return Mention(self._number, span, form, referring.MANY, referent, members=members)

    def _note(self, mention: Mention, atom: Atom) -> None:
        """Record in a mention what one DRS relation (``atom``) says about the mention's referent.

        This may set the mention's ``quantity`` or ``role``, or add to its ``verbs``, ``equals`` or
        ``ties``.
        """
        (first, second), name = atom.arguments, plain_role(atom)
        if role_of(atom) in (NUMBER, DATE) and first == mention.referent:
            mention.quantity = self._quantity(atom)
        elif is_equation(atom):
            mention.equals.append(second if first == mention.referent else first)
        elif first in self._events and second == mention.referent:
            verb = self._events[first]
            side = "before" if mention.tokens.start < verb.tokens[0] else "after"
            if verb.relation.startswith(_COPULA):
                others = (a for a in self._relations[first] if a.relation.endswith("Theme"))
                mention.equals += (a.arguments[1] for a in others if a is not atom)
            elif name in CORE_ROLES and not self._is_misread(mention, verb):
                mention.verbs.add(first)
            if not mention.role.endswith("before"):
                mention.role = f"{name if name in CORE_ROLES else 'other'} {side}"
        elif isinstance(first, Variable) and isinstance(second, Variable):
            mention.role = mention.role or ("modifier" if second == mention.referent else "")
            if first.sort == second.sort == "X" and name not in LOOSE_ROLES:
                mention.ties.add(frozenset((first, second)))

    def _is_misread(self, mention: Mention, verb: Atom) -> bool:
        """Whether the parse wrongly makes a subject pronoun the argument of an earlier verb.

        In "said he left", "he" is not an argument of "said".
        """
        is_subject = self._words[mention.tokens.start] in ONLY_SUBJECTS
        return is_subject and verb.tokens[0] < mention.tokens.start

    def _quantity(self, atom: Atom) -> object:
        value = atom.arguments[1]
        if isinstance(value, Variable):  # In SBN, a referent of its own has the number.
            numbers = (a.arguments[1] for a in self._relations[value] if a.arguments[0] == value)
            return next((number.value for number in numbers if isinstance(number, Constant)), None)
        values = sentence_values(self._tokens) if atom.tokens else ()
        expression = expression_at(values, atom.tokens[0]) if values else None
        return value.value if expression is None or expression.value is None else expression.value
