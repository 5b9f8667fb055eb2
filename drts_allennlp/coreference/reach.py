"""Coreference chains, and the DRS accessibility constraints on their antecedents."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.referring import Agreement, Form, is_universal, may_name_one_thing
from drts_allennlp.corpora import Sentences
from drts_allennlp.meaning import Box, Term, Variable
from drts_allennlp.meaning.accessibility import ROOT, Contexts
from drts_allennlp.meaning.grounding.presupposition import take_apart
from drts_allennlp.meaning.tree import referents_of
from drts_allennlp.syntax.noun_phrases import NounPhrase

_BARRIERS = ("NOT", "IMP", "OR", "DUP")


@dataclass(slots=True, eq=False)
class Chain:
    """The mentions of one entity, with their combined features.

    Attributes:
        verbs: The events of which the entity is a non-reflexive argument, and the keys of its
            relations to other entities. Two chains that share one of these cannot corefer.
        referent: The entity's DRS variable.
        home: The number of the DRS context (a box or merged boxes) that introduces the referent.
        sites: The numbers of the contexts in which the referent is used.
        is_definite: Whether the referent is presupposed, and so accessible everywhere.
        description: The extent and the noun phrase of the chain's latest noun.
        is_linked: Whether an anaphor has joined the chain.
    """

    mentions: list[Mention]
    agreement: Agreement
    names: set[tuple[str, ...]]
    quantity: object
    verbs: set[object]
    referent: Variable | None
    home: int
    sites: set[int]
    is_definite: bool
    description: tuple[tuple[int, int, int], NounPhrase] | None
    is_linked: bool = False

    def agrees_with(self, other: "Chain") -> bool:
        """Return whether two chains are compatible enough to corefer.

        They must agree in gender, number, quantity and name, and must not be arguments of the same
        verb. The modifiers of their latest descriptions must not conflict, as "the red car" and
        "the blue car" do.
        """
        if self.description and other.description and not (self.names and other.names):
            earlier, later = sorted((self.description, other.description))
            if later[1].differs_from(earlier[1]):
                return False
        return (
            bool(self.agreement & other.agreement)
            and (self.quantity == other.quantity or None in (self.quantity, other.quantity))
            and self.verbs.isdisjoint(other.verbs)
            and all(may_name_one_thing(one, two) for one in self.names for two in other.names)
        )


class Reach:
    """Checks whether DRT's accessibility rules let an anaphor refer to an antecedent.

    It records the context (scope) in which the DRS introduces each referent, and the contexts that
    use the referent. An occurrence in the box of presuppositions does not count as a use.
    """

    def __init__(self, tree: Box) -> None:
        self._contexts = contexts = Contexts(tree)
        presupposed = take_apart(tree)[0]
        self._homes: dict[Term, int] = {}
        self._sites: dict[Term, set[int]] = defaultdict(set)
        for box, context in zip(contexts.boxes, contexts.of, strict=True):
            for atom in box.atoms:
                if len(atom.arguments) == 1:
                    self._homes.setdefault(atom.arguments[0], context)
                for referent in () if box is presupposed else referents_of(atom):
                    self._sites[referent].add(context)
        self._presupposed = {a.arguments[0] for a in presupposed.atoms if len(a.arguments) == 1}
        for owned, *owners in (atom.arguments for atom in reversed(presupposed.atoms)):
            for owner in owners:  # "His" is used where "his donkey" is.
                self._sites[owner] = self._sites[owner] or set(self._sites[owned])

    def new_chain(self, mention: Mention) -> Chain:
        """Return a new chain that contains only this mention."""
        referent = mention.referent
        sites = set(self._sites[referent]) if referent else set()
        home = self._homes.get(referent, self._contexts.common(sites or {ROOT}))  # type: ignore[arg-type]
        is_definite = mention.form not in (Form.BARE, Form.INDEFINITE) or bool(mention.members)
        return Chain(
            [mention],
            mention.agreement,
            {mention.name} - {()},
            mention.quantity,
            set() if mention.form is Form.REFLEXIVE else mention.verbs | mention.ties,
            referent,
            home,
            sites,
            is_definite or referent in self._presupposed,
            (mention.extent, mention.phrase) if mention.phrase else None,
        )

    def may_abstract(self, anaphoric: Chain, chain: Chain, sentences: Sentences) -> bool:
        """Return whether a pronoun may refer to the kind or set behind an inaccessible antecedent.

        ``anaphoric`` is the pronoun's chain, and ``chain`` the antecedent's. A bare noun supplies a
        kind ("Ann didn't buy apples. They were dear"). A universal such as "every monk" supplies
        the set that it ranges over.
        """
        if chain.is_definite or not anaphoric.is_definite or self.reaches(anaphoric, chain):
            return False
        noun = next((mention for mention in chain.mentions if not mention.is_pronoun), None)
        if noun is None:
            return False
        if noun.form is Form.BARE and noun.quantity is None:
            return bool(anaphoric.agreement & (Agreement.PLURAL | Agreement.NEUTER))
        words, phrase = sentences[noun.sentence], noun.phrase
        is_all = (
            phrase.is_universal
            if phrase and phrase.determiners
            else is_universal(words, noun.tokens.start)
        )
        return is_all and bool(anaphoric.agreement & Agreement.PLURAL)

    def reaches(self, anaphoric: Chain, chain: Chain) -> bool:
        """Return whether the anaphor's chain (``anaphoric``) may take ``chain`` as its antecedent.

        The antecedent must be accessible, or be able to move to an outer box: a definite phrase, a
        noun that is only inside reported clauses, or a bare noun under a modal.
        """
        if not anaphoric.is_definite and anaphoric.home != ROOT:  # an embedded indefinite
            return False
        if chain.is_definite or self.binds(anaphoric, chain) or self.is_unconditional(chain.home):
            return True
        # A bare noun names a kind, which stays accessible outside a modal.
        is_kind = all(mention.form is not Form.INDEFINITE for mention in chain.mentions)
        return is_kind and set(map(str, self._openers(chain.home))).isdisjoint(_BARRIERS)

    def binds(self, anaphoric: Chain, chain: Chain) -> bool:
        """Return whether the antecedent ``chain`` is accessible without moving it to an outer box.

        It must be accessible in every context that uses the anaphor's chain, ``anaphoric``, as in
        "If a farmer owns a donkey, he beats it". A name is never bound by an embedded antecedent.
        """
        if chain.home == ROOT:
            return True
        accessible = (
            self._contexts.is_accessible(chain.home, site) for site in anaphoric.sites or {ROOT}
        )
        return anaphoric.is_definite and not anaphoric.names and all(accessible)

    def is_unconditional(self, context: int) -> bool:
        """Return whether a context is under no negation, implication, disjunction or modal.

        The context may still be inside propositions, such as reported clauses.
        """
        return all(isinstance(opener, Variable) for opener in self._openers(context))

    def _openers(self, context: int) -> Iterator[object]:
        while context != ROOT:
            yield self._contexts.openers[context]
            context = self._contexts.above(context)
