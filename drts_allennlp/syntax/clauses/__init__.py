"""How each clause is embedded: whether its place and its words make it a fact, and who says it."""
