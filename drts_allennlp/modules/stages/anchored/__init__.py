"""The anchored decoder, which ties each action to a token and resolves variables by pointing."""
