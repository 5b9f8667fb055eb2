"""The non-autoregressive decoder of GMB trees, in which all tokens predict their nodes at once."""
