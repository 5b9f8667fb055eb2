"""Puts a sentence into first-order logic, by its syntax and the judgement of its clauses.

Each class here extends the one before it: `Wording`, `Descriptions`, `NounPhrases`, `Verbs`,
`States`, `Operators` and `Statement`. A word that no rule knows becomes a predicate of its own,
so none is dropped.
"""
