"""Builds the statement of one sentence: its conditions in the normalised DRS."""

from collections.abc import Sequence

from drts_allennlp.analysis.drs import Condition, Operator, Scope, Sentence, Statement
from drts_allennlp.analysis.normalising import quantifying, without_syntax
from drts_allennlp.analysis.normalising.anchors import Anchors
from drts_allennlp.analysis.normalising.clauses import Clause
from drts_allennlp.analysis.normalising.draft import Draft
from drts_allennlp.analysis.normalising.embedding import Embedding
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.lexicon import Lexicon
from drts_allennlp.analysis.normalising.predicates import verb_phrase
from drts_allennlp.analysis.normalising.relations import add_conditions
from drts_allennlp.corpora.treebank_clauses import QUESTION
from drts_allennlp.meaning.dialects import PRESENT
from drts_allennlp.meaning.statuses import FACT
from drts_allennlp.syntax import modifiers, predicates
from drts_allennlp.syntax.compositionality import is_compositional
from drts_allennlp.syntax.links import LinkKind


def statement_of(
    lexicon: Lexicon, clauses: Sequence[Clause], judge: Judge, earlier: Sequence[Sentence]
) -> Statement:
    """Return the logical form of one sentence, from its words (``lexicon``) and ``clauses``.

    ``earlier`` holds the previous sentence, if there is one. If the sentence is a question, is not
    asserted, or cannot be analysed reliably, its conditions go into a ``FRAME`` scope, so that it
    entails only a sentence with the same words.
    """
    draft, aligned = Draft(lexicon), [clause for clause in clauses if clause.word.token >= 0]
    if not lexicon.words:
        return Statement(())
    if outline := lexicon.outline:
        statement = _with_outline(Anchors(draft, outline, aligned), judge, earlier)
        tree, root = outline.tree, outline.tree.order[0]
        is_asserted = tree.is_clause(root) or judge.at(lexicon.sentence, root).status == FACT
        is_understood = is_asserted and is_compositional(tree)
    else:
        without_syntax.add_conditions(draft, aligned)
        statement = Statement((), is_claim=bool(aligned), tense=PRESENT)
        is_understood = without_syntax.is_understood(lexicon, aligned, judge)
    are_questions = [judge(clause).mood == QUESTION for clause in aligned]
    is_doubted = lexicon.sentence in judge.doubted or judge.framed(lexicon.sentence)
    conditions = draft.conditions()
    if any(are_questions) or is_doubted or not is_understood:
        label = lexicon.key("framed", range(len(lexicon.tokens)))
        conditions = (Scope(Operator.FRAME, conditions, label),)
    is_claim = statement.is_claim and lexicon.tokens[-1] != "?" and are_questions != [True]
    return statement._replace(conditions=conditions, is_claim=is_claim)


def _with_outline(at: Anchors, judge: Judge, earlier: Sequence[Sentence]) -> Statement:
    """Build the conditions and scopes of a sentence that has syntax, in the boxes of ``at``.

    The conditions are added first, then the scopes of "or", then all other scopes from the outside
    in. The returned `Statement` has every field but ``conditions``, which the caller fills in.
    """

    def earlier_verb() -> list[Condition]:
        return [condition for sentence in earlier for condition in sentence.statement.verb_phrase]

    tree, draft, embedding = at.tree, at.draft, Embedding(at, judge)
    add_conditions(at, earlier_verb)
    main_verb_phrase = tuple(verb_phrase(at, tree.order[0]))
    quantifying.add_choices(at)
    kinds = (LinkKind.COMPLEMENT, LinkKind.CLAUSE)
    links = {link.dependent: link for link in at.outline.links if link.kind in kinds}
    for head in filter(draft.has, tree.order):
        if head in links:
            embedding.add_content(links[head])
        if head in links or tree.is_clause(head):
            embedding.add_operators(head)
        if at.is_thing(head) and head not in at.things.partitives:
            quantifying.add_quantifier(at, head)
    for head in at.clauses:
        embedding.add_tense(head)
    mentions = []
    for head, mention in at.things.mentions.items():
        is_denied = judge.at(at.lexicon.sentence, head).negated
        mentions.append(mention._replace(is_topic=is_denied and modifiers.is_in_view(tree, head)))
    main = next((head for head in tree.order if head in at.clauses), tree.order[0])
    tense, is_state = predicates.tense_and_aspect(tree, main), not at.is_verb(main)
    return Statement((), tuple(mentions), bool(tree.clauses), tense, is_state, main_verb_phrase)
