"""The files within a model's archive, read and written without AllenNLP."""

import gzip
import io
import tarfile
from collections.abc import Mapping
from pathlib import Path

from drts_allennlp.files import replacing


def read_archive(path: Path) -> dict[str, bytes]:
    """Return the content of each file in an archive, by its name."""
    with tarfile.open(path) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in files if file}


def write_archive(files: Mapping[str, bytes], target: Path, compression: int = 9) -> None:
    """Write files to a gzipped tar archive at ``target``. The output is byte-reproducible."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as file:
        file.write(gzip.compress(packed.getvalue(), compression, mtime=0))
