"""An archive that needs a user's own registered component."""

import json
import subprocess
import sys

import pytest

from drts_allennlp import DrtsError, Parser
from drts_allennlp.pretrained.archives import pack

PACKAGE = """
from drts_allennlp.modules.joining.joiner import FlatJoiner, Joiner

@Joiner.register("mine")
class Mine(FlatJoiner):
    pass
"""
PARSE = ("parse", "--text", "Max fell.")


@pytest.mark.parametrize(
    ("call", "plugins"),
    [
        ((*PARSE, "--include-package", "my_parts"), ""),
        ((*PARSE, "--jobs", "2"), "\ufeffmy_parts\r\n\r\n"),
        (("entails", "--premise", "Max fell.", "--hypothesis", "Max fell."), "my_parts"),
        (("finetune", "a.jsonl", "-o", "b.tar.gz", "--include-package", "my_parts"), ""),
    ],
)
def test_a_command_imports_the_package(call, plugins, tiny, write, tmp_path):
    pack(tiny.archive, tmp_path / "a.tar.gz", json.dumps({"model.joiner": {"type": "mine"}}))
    write("my_parts.py", PACKAGE), write(".allennlp_plugins", plugins)
    write("a.jsonl", json.dumps({"text": "Max fell.", "gold": "DRS( max( X1 ) fall( E1 ) )"}))
    script = write(
        "bin/drts.py", "from drts_allennlp.commands import main\nif __name__ == '__main__': main()"
    )
    command = [sys.executable, script, *call, "--model", "a.tar.gz"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_a_missing_package_is_named(drts, tiny):
    ran = drts(*PARSE, "--model", tiny.archive, "--include-package", "no_such_parts")
    assert (ran.status, "'no_such_parts' cannot be imported" in ran.err) == (1, True)


def test_a_component_that_was_not_imported_is_named_with_advice(tiny):
    with pytest.raises(DrtsError, match=r"mine not in .* import its module first"):
        Parser.load(tiny.archive, overrides={"model.joiner": {"type": "mine"}})
