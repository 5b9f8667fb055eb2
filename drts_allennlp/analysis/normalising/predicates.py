"""Builds the conditions of a clause: a verb with its tense and roles, or what follows "be"."""

from collections.abc import Iterator, Sequence
from itertools import product

from drts_allennlp.analysis import drs
from drts_allennlp.analysis.drs import OBJECT, SOLE, SUBJECT, Concept, Condition, Predicate
from drts_allennlp.analysis.normalising.anchors import Anchors
from drts_allennlp.analysis.normalising.clauses import Edge
from drts_allennlp.analysis.normalising.draft import implied
from drts_allennlp.english import inference
from drts_allennlp.english.negation import NEGATIVE_WORDS
from drts_allennlp.meaning.dialects import AGENT, PAST, PRESENT
from drts_allennlp.syntax import modifiers, predicates
from drts_allennlp.text import wordnet

_OF_PLACE = frozenset("in on at with for near into from".split())


def sole_role(verb: Concept, role: str, referents: tuple[int, int]) -> Iterator[Condition]:
    """Yield the role conditions for the only argument of an intransitive verb.

    "Ann ate an apple" entails "Ann ate", but "Ann sank a boat" does not entail "Ann sank". So the
    argument gets the role `SOLE` instead of `SUBJECT` if its ``role`` in the DRS is not ``Agent``,
    or if in WordNet one sense of the verb causes another. The other of the two roles is only
    implied. ``referents`` are the event and the argument.
    """
    is_agent = role == AGENT and not wordnet.alternates(verb.lemma)
    needed, other = (SUBJECT, SOLE) if is_agent else (SOLE, SUBJECT)
    yield Predicate(verb.role(needed), referents)
    yield implied(Predicate(verb.role(other), referents))


def add_clause(at: Anchors, head: int) -> None:
    """Add the conditions of a clause's predicate and of its subject and object roles."""
    if at.is_verb(head):
        _add_verb(at, head)
    elif modifiers.is_existential(at.tree, head):
        at.draft.add(head, *(Predicate(drs.EXISTS, (thing,)) for thing in at.subjects(head)))
    else:
        words = [head, *(n for n in at.tree.dependents(head, "conj") if n not in at.clauses)]
        for word in filter(at.lexicon.words.__contains__, words):
            _add_predicate(at, word, head, len(words) > 1)


def verb_phrase(at: Anchors, verb: int) -> list[Condition]:
    """Return the conditions added so far on a verb's event: its concept, tense and roles.

    They are copied to resolve a later ellipsis. The list is empty if the token is not a verb.
    """
    if verb not in at.lexicon.words or at.tree.tags[verb] != "VERB":
        return []
    items, event = at.draft.box_of(verb).items, at.lexicon.referent(verb)
    return [item.condition for item in items if item.condition.referents[:1] == (event,)]


def restore_verb(at: Anchors, head: int, model: Sequence[Condition]) -> None:
    """Resolve a verb phrase ellipsis such as "so did Bill".

    The conditions of the antecedent verb phrase, ``model``, are copied with the event and the
    subject of the elliptical clause.
    """
    event, subjects = at.lexicon.referent(head), [(subject,) for subject in at.subjects(head)]
    at.draft.remove(head)
    at.draft.covered.update(n for n in at.tree.children[head] if at.tree.words[n] == "so")
    for condition in model:
        is_subject = isinstance(condition, Predicate) and condition.name.endswith((SUBJECT, SOLE))
        for rest in subjects if is_subject else [condition.referents[1:]]:
            at.draft.add(head, drs.with_referents(condition, (event, *rest)))


def _add_verb(at: Anchors, head: int) -> None:
    tree, event, edges = at.tree, at.lexicon.referent(head), at.arguments(head)
    at.draft.add(head, at.lexicon.predicate(head, event), _tense(at, head, event))
    has_object = predicates.is_passive(tree, head) or tree.dependents(head, "obj", "ccomp", "xcomp")
    is_alone = {edge.function for edge in edges} == {SUBJECT} and not has_object
    for edge in edges:
        noun = edge.word.token if edge.word.sentence == at.lexicon.sentence else head
        at.relate(head, noun, *_role(at, head, noun, edge, is_alone))
        if edge.function == OBJECT and noun != head and modifiers.exists(at.outline, noun):
            _either_attachment(at, head, noun)


def _tense(at: Anchors, head: int, event: int) -> Condition:
    """Return the condition for the tense and aspect of a verb's event.

    An event under an aspectual verb such as "begin" is ongoing, not complete. A participle that
    modifies a noun may refer to any time.
    """
    tree, tense = at.tree, predicates.tense_and_aspect(at.tree, head)
    if predicates.is_finite(tree, head):  # The form "put" shows no tense, but the DRS does.
        is_past = at.clauses[head].tense == PAST and not predicates.auxiliaries(tree, head)
        return Predicate(PAST if is_past else tense, (event,))
    governor = at.lexicon.concept(tree.heads[head] or 0).lemma
    if governor in inference.ASPECTUAL and tense == PAST and tree.dependents(head, "obj"):
        tense = predicates.ONGOING
    if tree.relations[head] == "acl":
        return implied(*(Predicate(name, (event,)) for name in (PRESENT, PAST, tense)))
    return Predicate(tense, (event,))


def _role(at: Anchors, head: int, noun: int, edge: Edge, is_alone: bool) -> Iterator[Condition]:
    tree, verb = at.tree, at.lexicon.concept(head)
    pair = at.lexicon.referent(head), at.referent(edge.word)
    role, sole = (Predicate(verb.role(function), pair) for function in (edge.function, SOLE))
    results = [n for n in tree.dependents(head, "xcomp") if n != noun and tree.tags[n] != "VERB"]
    is_marked = tree.relations[head] in ("acl", "advcl") and tree.dependents(head, "mark")
    if modifiers.is_joint(at.outline, head, noun):
        yield role._replace(name=f"{role.name} jointly")
    elif edge.function == OBJECT and results:  # "found him guilty"
        yield role._replace(name=f"{role.name} of a predicate")
    elif is_marked and noun not in tree.subtree(head):  # The implicit argument is only a guess.
        return
    elif is_alone:
        yield from sole_role(verb, edge.role, pair)
    elif tree.syntax.relations[noun] == "nsubj:pass" and not tree.dependents(head, "aux", "obl"):
        sides = (drs.Scope(drs.Operator.EITHER, (side,)) for side in (role, sole))
        yield drs.Scope(drs.Operator.OR, tuple(sides))  # "Guests left" may be a passive.
        yield implied(role, sole)
    else:
        yield role


def _either_attachment(at: Anchors, verb: int, noun: int) -> None:
    """Let a prepositional phrase after an object modify both the ``verb`` and the ``noun``.

    In "saw a man in the park", the place may describe the man or the seeing. Both readings are
    added as implied conditions, so that a claim with either attachment can be proved.
    """
    after = [n for n in at.tree.dependents(verb, "obl") if n > noun][:1]
    after += (n for n in at.tree.dependents(noun, "nmod") if n > noun)
    for place in filter(at.lexicon.words.__contains__, after):
        name, location = at.outline.preposition(place), at.things.referent(place)
        hosts = map(at.things.referent, (verb, noun))
        if name in _OF_PLACE and len({at.draft.box_of(n) for n in (verb, noun, place)}) == 1:
            at.draft.add(verb, implied(*(Predicate(name, (host, location)) for host in hosts)))


def _add_predicate(at: Anchors, word: int, head: int, is_listed: bool) -> None:
    """Add the conditions that the adjective, noun or place after "be" puts on the subject.

    ``word`` is the token of that predicate, and ``head`` heads the clause. ``is_listed`` says that
    the predicate is one of several conjuncts, as in "is old and tired".
    """
    draft, subjects, copula = at.draft, at.subjects(head), at.event_token(head)
    box = draft.inner(copula, word) or draft.box_of(copula)
    compared = modifiers.comparison(at.outline, word)
    conditions: list[Condition] = []
    if at.is_thing(word):
        is_place = at.tree.dependents(word, "case") or at.tree.dependents(head, "case")
        name = at.outline.preposition(word) if is_place else ""
        name = inference.SAME_PREPOSITIONS.get(name, name)
        pairs = product(subjects, [at.things.referent(word)])
        conditions += (Predicate(name, pair) if name else drs.Equation(pair) for pair in pairs)
    elif compared and compared.standard in at.lexicon.words:
        draft.covered.update(compared.tokens)
        box = draft.inner(word, compared.standard) or box
        adjective = Concept(compared.adjective, "a")
        standards = filter(at.lexicon.words.__contains__, at.tree.members(compared.standard))
        pairs = product(subjects, map(at.things.referent, standards))
        conditions += (drs.Comparison(compared.sign, pair, adjective) for pair in pairs)
    else:
        conditions += (c for subject in subjects for c in _quality(at, word, head, subject))
    draft.covered.add(word)
    items = draft.add(word if is_listed else copula, *conditions, box=box)
    at.to_members += ((item, copula) for item in items if is_listed)


def _quality(at: Anchors, word: int, head: int, subject: int) -> Iterator[Condition]:
    """Yield the conditions that a predicative adjective puts on the subject.

    With a complement or a measure, the bare adjective is not asserted: "free of charge" does not
    entail "free", nor "2 cm long" "long".
    """
    tree, lexicon = at.tree, at.lexicon
    degree = [n for child in modifiers.degree_words(tree, word) for n in tree.subtree(child)]
    at.draft.covered.update(degree)
    if degree:
        yield Predicate(lexicon.text([word, *degree]), (subject,))
    if modifiers.has_complement(tree, word):
        yield Predicate(f"{lexicon.concept(word).lemma} in some respect", (subject,))
    elif inference.INTENSIFIERS.issuperset(tree.words[n] for n in degree):
        yield (adjective := lexicon.predicate(word, subject, is_property=True))
        is_now = predicates.tense_and_aspect(tree, head) == PRESENT
        if is_now and tree.marks(head, "obl", "advcl", "advmod") <= NEGATIVE_WORDS:
            yield implied(Predicate(f"{adjective.name} now", (subject,)))
