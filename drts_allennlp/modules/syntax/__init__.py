"""Tags, heads, arguments, factuality and mood, word by word."""
