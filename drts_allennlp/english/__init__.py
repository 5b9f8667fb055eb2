"""The English word lists that the rules use. Each list is defined once, in lower case.

A list that several rules share is a set here, and each rule derives what it needs from the sets.
"""
