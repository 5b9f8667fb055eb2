"""The non-autoregressive decoder for SBN, the PMB's Simplified Box Notation.

Each token has a few *slots*, and each slot predicts one node (a concept, or a connector that opens
a box) or nothing. The roles and constants of all nodes are then predicted at once.
"""

from drts_allennlp.modules.slots.decoder import SlotDecoder

__all__ = ["SlotDecoder"]
