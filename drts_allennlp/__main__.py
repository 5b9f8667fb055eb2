"""``python -m drts_allennlp`` is ``drts``."""

from drts_allennlp.commands import main

if __name__ == "__main__":
    main()
