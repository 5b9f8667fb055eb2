"""The numbers of WordNet's lexicographer files: the broad semantic classes of nouns and verbs."""

ANIMAL, COMMUNICATION, GROUP, PERSON, PHENOMENON, QUANTITY, TIME = 5, 10, 14, 18, 19, 23, 28
EVENTS = frozenset((4, 11, 22))  # acts, events and processes
PLACES = frozenset((6, 8, GROUP, 15, 17))  # artifacts, bodies, groups, locations, natural objects
VERBS_OF_THOUGHT_OR_SPEECH = frozenset((31, 32))
GENERAL = 3  # the most general nouns, such as "entity" and "person"
