"""What English grammar says about a sentence, from its dependency tree. It needs no tensors."""
