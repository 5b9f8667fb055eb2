"""The decoder that reads all tokens at once, and writes SBN."""

from drts_allennlp.modules.slots.decoder import SlotDecoder

__all__ = ["SlotDecoder"]
