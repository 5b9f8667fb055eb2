"""The syntax network, which predicts tags, heads, arguments, factuality and mood for each word."""
