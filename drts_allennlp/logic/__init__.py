"""First-order formulas as typed values, and the translation of a DRS into them."""
