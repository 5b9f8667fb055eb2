"""Runs the ``drts`` command line as ``python -m drts_allennlp``."""

from drts_allennlp.commands import main

if __name__ == "__main__":
    main()
