"""The words of English that the rules need. Each list stands once, in lower case.

A list that two rules share is a set here, and each rule builds what it needs from those.
"""
