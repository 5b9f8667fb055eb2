"""A release of the Groningen or the Parallel Meaning Bank, as a folder or a zip read in place."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from drts_allennlp.corpora.boxer_boxes import convert_box
from drts_allennlp.corpora.boxer_tokens import Tokens
from drts_allennlp.corpora.record import Record, WrittenSbn
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import TreeError, align_by_vote, renumber, validate

SPLITS = {"test": range(10), "dev": range(10, 20), "train": range(20, 100), "all": range(100)}
_BOXES, _TAGS = "en.drs.xml", "en.tags"
_SBN, _RAW = "en.drs.sbn", "en.raw"  # Later PMB releases have these files instead.
_NAMES = (_BOXES, _TAGS, _SBN, _RAW)
_TOKEN_ELEMENTS = ("words", "postags", "netags", "tags", "taggedtokens", "tokens")
_READ_ERRORS = (BadZipFile, zlib.error, OSError, RuntimeError)
_PART = re.compile(r"p([0-9]{2})")
_PARTS = re.compile(r"p?([0-9]{1,2})(?:-p?([0-9]{1,2}))?")


class EmptySelection(DrtsError):
    """The release is valid, but contains none of the selected parts."""


class _Files(NamedTuple):
    """The sizes of a release's relevant files, by relative path, and a function to read them."""

    sizes: dict[str, int]
    read: Callable[[str], bytes]


def read_parts(selection: str) -> set[int]:
    """Return the part numbers named by a selection such as ``dev`` or ``00, 20-29``.

    A release is divided into 100 parts, the folders ``p00`` to ``p99``. `SPLITS` lists the parts of
    each named split.
    """
    parts: set[int] = set()
    for item in "".join(selection.lower().split()).split(","):
        if match := _PARTS.fullmatch(item):
            parts.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        elif item in SPLITS:
            parts.update(SPLITS[item])
        else:
            raise DrtsError(f"{item!r} is none of {', '.join(SPLITS)}, nor a part like 07 or 20-29")
    return parts


def read_release(
    path: Path, selection: str, limits: Limits, shard: tuple[int, int] = (0, 1)
) -> Iterator[Record]:
    """Yield a record for each document in the selected parts of a release, sorted by path.

    Args:
        path: A folder, a zip or one XML file.
        selection: The parts to read, such as ``dev`` or ``00, 20-29``.
        limits: The limits on input size.
        shard: The shard to read: (2, 5) is every fifth document, starting with the third.
    """
    parts = read_parts(selection)
    with _open(path) as files:
        names = sorted(name for name in files.sizes if name.lower().endswith(".xml"))
        names = names or sorted(name for name in files.sizes if name.endswith(_SBN))
        if not names:
            expected = f"no file is named like data/p00/d0001/{_BOXES}, nor {_SBN}"
            raise Location(str(path)).error(f"not a GMB release: {expected}")
        full_paths = {name: _full_path(path, name) for name in names}
        if parts != set(SPLITS["all"]):
            names = [name for name in names if _part(full_paths[name]) in parts]
        if not names:
            hint = f"select other parts as in '{path.name}[all]'"
            raise EmptySelection(f"{path}: no document is in the selection {selection!r}; {hint}")
        for name in names[shard[0] :: shard[1]]:
            location = Location(str(full_paths[name]))
            folders = full_paths[name].absolute().parts[-3:-1]
            fields = {"id": "/".join(folders) if full_paths[name].name in _NAMES else path.stem}
            read = _read_sbn if name.endswith(_SBN) else _read_document
            try:
                yield read(files, name, Record(location, fields), limits)
            except DrtsError as error:
                yield Record(location, fields, problem=str(error))


def _full_path(release: Path, name: str) -> Path:
    return release if release.suffix.lower() == ".xml" else release / name


def _part(path: Path) -> int | None:
    match = _PART.fullmatch(path.absolute().parent.parent.name)
    return int(match[1]) if match else None


@contextmanager
def _open(path: Path) -> Iterator[_Files]:
    if path.is_dir() or path.suffix.lower() == ".xml":
        if path.is_dir():
            root, paths = path, [file for file in path.rglob("en.*") if file.name in _NAMES]
        else:
            root, paths = path.parent, [path, *path.parent.glob(_TAGS)]
        sizes = {file.relative_to(root).as_posix(): file.stat().st_size for file in paths}
        yield _Files(sizes, lambda name: (root / name).read_bytes())
        return
    try:
        archive = ZipFile(path)
    except (BadZipFile, OSError) as error:
        raise Location(str(path)).error(f"cannot be read as a zip: {error}") from None
    with archive:
        members = [i for i in archive.infolist() if PurePosixPath(i.filename).name in _NAMES]
        yield _Files({info.filename: info.file_size for info in members}, archive.read)


def _read_sbn(files: _Files, name: str, record: Record, limits: Limits) -> Record:
    def read(name: str) -> str:
        limits.check("xml_bytes", files.sizes[name])
        try:
            return files.read(name).decode("utf-8-sig")
        except (UnicodeDecodeError, *_READ_ERRORS) as error:
            raise DrtsError(f"{PurePosixPath(name).name} cannot be read: {error}") from None

    raw = str(PurePosixPath(name).with_name(_RAW))
    text = {"text": read(raw).strip()} if raw in files.sizes else {}
    return Record(record.location, {**record.fields, **text}, WrittenSbn(read(name)))


def _read_document(files: _Files, name: str, record: Record, limits: Limits) -> Record:
    def read(name: str) -> bytes:
        limits.check("xml_bytes", files.sizes[name])
        return files.read(name)

    tags_name = str(PurePosixPath(name).with_name(_TAGS))
    try:
        root = fromstring(read(name))
        xdrs = root if root.tag == "xdrs" else root.find("xdrs")
        boxes = [] if xdrs is None else [e for e in xdrs if e.tag not in _TOKEN_ELEMENTS]
        if len(boxes) != 1:
            raise DrtsError(f"expected <xdrs> with tokens and one box, found {len(boxes)} boxes")
        has_tags = xdrs.find("words") is not None and tags_name in files.sizes
        tokens = Tokens(xdrs, read(tags_name).decode("utf-8-sig") if has_tags else None)
    except DefusedXmlException:
        raise DrtsError("the XML declares entities, which are refused") from None
    except (ParseError, LookupError) as error:
        raise DrtsError(f"not well-formed XML: {error}") from None
    except UnicodeDecodeError:
        raise DrtsError(f"{_TAGS} is not UTF-8 text") from None
    except _READ_ERRORS as error:
        raise DrtsError(f"cannot be read: {error}") from None
    tree = convert_box(boxes[0], tokens.anchor, limits)
    if violations := validate(tree):
        raise TreeError(violations)
    tree = align_by_vote(renumber(tree), lambda a: () if a.sentence is None else (a.sentence,))
    fields = {**record.fields, "sentences": tokens.sentences, "lemmas": tokens.lemmas}
    return Record(record.location, fields, tree)
