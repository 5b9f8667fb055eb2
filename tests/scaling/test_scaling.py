import json
import os
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.errors import Location
from drts_allennlp.parser import record_batches
from drts_allennlp.scaling.job import Job
from drts_allennlp.scaling.processes import in_processes

TEXTS = ["Max fell.", " ", "Every owl hunts. Max fell."]
linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture
def texts(write):
    return lambda size: write(
        "in.jsonl", "".join(json.dumps({"text": TEXTS[n % 3]}) + "\n" for n in range(size))
    )


def start(*arguments):
    command = [sys.executable, "-m", "drts_allennlp", "parse", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, **pipes, text=True, start_new_session=True)


def descendants(pid):
    """The command line of each process that ours has started."""
    ran = {}
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            for child in children.read_text().split():
                ran |= {int(child): Path(f"/proc/{child}/cmdline").read_text()}
                ran |= descendants(child)
        except OSError:  # It has just ended.
            continue
    return ran


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_workers_keep_the_order_and_read_only_a_little_ahead(tiny):
    numbers = count()
    records = (json_record({"text": TEXTS[n % 3]}, Location("a", n)) for n in numbers)
    lines = in_processes(Job(tiny.archive), record_batches(records, 2), 2)
    ran = [next(lines) for _ in range(30)]
    lines.close()
    assert [(line["id"], "error" in line) for line in ran] == [(n, n % 3 == 1) for n in range(30)]
    assert next(numbers) <= 30 + 2 * 6


def test_resuming_after_any_byte(drts, tiny, texts, tmp_path):
    output = tmp_path / "out.jsonl"
    command = ("parse", texts(4), "--model", tiny.archive, "--output", output, "--resume")
    assert drts(*command).status == 1
    whole = output.read_bytes()
    first = whole.index(b"\n")
    for size in (0, 3, first, first + 1, first + 20, len(whole) - 1, len(whole)):
        output.write_bytes(whole[:size])
        assert "1 of 4 item(s) could not be parsed" in drts(*command).err
        assert output.read_bytes() == whole


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"id": 1, "text": "Other."}\n{"id', "is not the parse of"),
        ("My notes\n", "is no output line"),
        ("My notes", "is no output line"),
        ('{"id": 1, "error": ""}\n' * 2, "more lines than"),
    ],
)
def test_resuming_spares_a_file_of_another_run(drts, tiny, texts, write, content, cause):
    output = write("out.jsonl", content)
    ran = drts("parse", texts(1), "--model", tiny.archive, "--output", output, "--resume")
    assert (ran.status, cause in ran.err, output.read_text()) == (1, True, content)


@pytest.mark.parametrize("signed", [True, False])
@pytest.mark.parametrize(
    "other",
    [
        ("--model", "pmb-en"),
        ("--model", "gmb-sentence"),
        ("--n-best", 2),
        ("--limit", "tokens=3"),
        ("--limit", "characters=10"),
    ],
)
def test_resuming_needs_the_same_model_and_settings(other, signed, drts, texts, write):
    lines = drts("parse", texts(3)).lines
    for line in () if signed else lines:
        line.pop("parsed_with", None)
    content = "".join(f"{json.dumps(line)}\n" for line in lines) + '{"id": 4, "te'
    call = ("parse", texts(4), "--output", output := write("out.jsonl", content), "--resume")
    ran = drts(*call, *other)
    assert (ran.status, "same model and settings" in ran.err) == (1, True)
    assert output.read_text() == content
    assert "1 of 4 item(s)" in drts(*call).err


def test_resuming_needs_the_same_beam(drts, tiny, texts, tmp_path):
    call = ("parse", texts(1), "--model", tiny.archive, "-o", tmp_path / "out.jsonl", "--resume")
    assert [drts(*call, "--beam", size).status for size in (2, 3, 2)] == [0, 1, 0]


@pytest.mark.parametrize("before", [(), ("--skip-long",)])
def test_resuming_tries_again_what_a_limit_kept_out(before, drts, tiny, texts, tmp_path):
    output = tmp_path / "out.jsonl"
    drts("parse", texts(4), "--model", tiny.archive, "-o", output, "--limit", "tokens=3", *before)
    assert "over the limit" in output.read_text()
    output.chmod(0o600)
    call = ("parse", texts(6), "--model", tiny.archive)
    assert "2 of 6 item(s)" in drts(*call, "-o", output, "--resume").err
    assert (output.read_text(), output.stat().st_mode & 0o777) == (drts(*call).out, 0o600)


def test_the_input_is_never_overwritten(drts, tiny, texts):
    assert drts("parse", texts(1), "--model", tiny.archive, "-o", texts(1)).status == 2


@linux
@pytest.mark.parametrize("ending", ["kill", "interrupt", "head"])
def test_an_early_end_leaves_no_traceback_and_no_worker(tiny, texts, ending):
    jobs = 1 if ending == "head" else 2
    with start(texts(9000), "--model", tiny.archive, "--jobs", jobs, "--batch-size", 3) as run:
        assert json.loads(run.stdout.readline())["id"] == 1
        workers = descendants(run.pid)
        assert len(workers) >= jobs - 1
        if ending == "kill":
            run.kill()
        elif ending == "interrupt":
            os.killpg(run.pid, signal.SIGINT)
        else:
            run.stdout.close()
        assert "Traceback" not in run.communicate(timeout=120)[1]
    deadline = time.monotonic() + 60
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@linux
@pytest.mark.skipif(not find_spec("ray"), reason="the extra `ray` is not installed")
@pytest.mark.slow
def test_ray_loses_nothing_with_a_worker(drts, tiny, texts):
    arguments = (texts(450), "--model", tiny.archive, "--batch-size", 6)
    expected = drts("parse", *arguments).lines
    with start(*arguments, "--ray", "local", "--jobs", 1) as run:
        first = run.stdout.readline()
        (worker,) = [pid for pid, name in descendants(run.pid).items() if "ray::MapWorker" in name]
        os.kill(worker, signal.SIGKILL)
        rest = run.stdout.readlines()
    assert list(map(json.loads, [first, *rest])) == expected


FATAL = """
import json, os, sys
from pathlib import Path
from drts_allennlp.corpora import read_records
from drts_allennlp.scaling.cluster import on_ray
from drts_allennlp.scaling.job import Job

def present(outcome):
    if outcome.id == 2 and outcome.parse:
        os._exit(1)
    return outcome.error

batches = ([record] for record in read_records(sys.argv[2]))
errors = list(on_ray(Job(Path(sys.argv[1]), present=present), batches, "local", 1))
print(json.dumps(errors))
"""


@pytest.mark.skipif(not find_spec("ray"), reason="the extra `ray` is not installed")
@pytest.mark.slow
def test_ray_gives_up_on_a_batch_that_kills_its_worker(tiny, write):
    path = write("in.jsonl", '{"text": "Max fell."}\n' * 3)
    command = [sys.executable, write("fatal.py", FATAL), tiny.archive, path]
    first, second, third = json.loads(subprocess.check_output(command, timeout=300))
    assert (first, third) == (None, None)
    assert second.startswith(f"{path}:2: not parsed")
