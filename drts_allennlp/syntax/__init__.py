"""Rule-based analysis of English sentences from their dependency trees. It needs no tensors."""
