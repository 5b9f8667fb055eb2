"""The spaCy pipeline component ``drts``.

spaCy imports this module for every pipeline, so the module avoids slow imports.
"""

import json
import shutil
from collections.abc import Iterable, Iterator
from multiprocessing import parent_process
from pathlib import Path
from typing import TYPE_CHECKING, Any, Optional

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from drts_allennlp.archive_paths import DEFAULT_MODEL, model_path, shipped_names
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.errors import Location
from drts_allennlp.limits import Limits

if TYPE_CHECKING:
    from drts_allennlp.parser import Parser
    from drts_allennlp.parses import Parse

_KEY = "drts"  # in `Doc.user_data`: the output line, as a string that any serializer can hold
_CHAIN = "drts_chain_"  # in `Doc.spans`: the prefix of each coreference chain's key
_ARCHIVE = "model.tar.gz"


class DrtsComponent:
    """A spaCy component that sets ``doc._.drts`` to the parse of ``doc.text``.

    The parser tokenizes the text itself, and does not use the document's tokens.

    Args:
        model: A shipped model's name, or an archive. It is loaded at first use.
        device: ``cpu``, ``cuda`` or ``cuda:1``.
        limits: Any of the fields of `Limits`.
    """

    def __init__(self, model: str, device: str, limits: dict[str, int] | None) -> None:
        self._model: str | Path = model
        self._device = device
        self._limits = Limits.from_names(limits) if limits else None
        self._parser: Parser | None = None

    def __call__(self, doc: Doc) -> Doc:
        """Parse one document, and return it."""
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """Parse documents in batches, and yield them in order."""
        for batch in minibatch(docs, batch_size):
            records = [json_record({"text": doc.text}, Location("doc")) for doc in batch]
            for doc, line in zip(batch, self._loaded().lines(records), strict=True):
                doc.user_data[_KEY] = json.dumps(line)
                for name in [name for name in doc.spans if name.startswith(_CHAIN)]:
                    del doc.spans[name]
                for number, chain in enumerate(line.get("chains", ()), 1):
                    spans = (
                        doc.char_span(*s["characters"], alignment_mode="expand") for s in chain
                    )
                    doc.spans[f"{_CHAIN}{number}"] = list(spans)
            yield from batch

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Save the model in the folder ``path``. A shipped model is saved only by its name."""
        target = Path(path, _ARCHIVE)
        target.parent.mkdir(parents=True, exist_ok=True)
        if self._model in shipped_names():
            target.unlink(missing_ok=True)
        elif (source := model_path(self._model)).resolve() != target.resolve():
            shutil.copyfile(source / _ARCHIVE if source.is_dir() else source, target)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "DrtsComponent":
        """Use the archive that `to_disk` saved in ``path``, if any, and return the component."""
        if (saved := Path(path, _ARCHIVE)).exists():
            self._model, self._parser = saved.absolute(), None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_parser": None}

    def _loaded(self) -> "Parser":
        import torch

        from drts_allennlp.parser import Parser

        if parent_process():  # A forked worker hangs if it uses its parent's pool of threads.
            torch.set_num_threads(1)
        if self._parser is None:
            self._parser = Parser.load(self._model, limits=self._limits, device=self._device)
        return self._parser


@Language.factory(
    "drts",
    default_config={"model": DEFAULT_MODEL, "device": "cpu", "limits": None},
    assigns=["doc._.drts", "doc._.drts_error", "doc._.drts_events", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, model: str, device: str, limits: Optional[dict[str, int]]
) -> DrtsComponent:
    """Return the component for a pipeline's config. This is spaCy's factory ``drts``."""
    return DrtsComponent(model, device, limits)


def _parse(doc: Doc) -> "Parse | None":
    from drts_allennlp.parses import Parse

    line = json.loads(doc.user_data.get(_KEY, "{}"))
    unlimited = Limits(characters=len(doc.text), tokens=len(doc.text))  # Checked when parsed.
    return Parse.from_json(line, unlimited) if "tree" in line else None


def _error(doc: Doc) -> str | None:
    return json.loads(doc.user_data.get(_KEY, "{}")).get("error")


def _events(doc: Doc) -> list[dict[str, Any]]:
    parse = _parse(doc)
    return parse.events() if parse else []


Doc.set_extension("drts_events", getter=_events, force=True)
Doc.set_extension("drts", getter=_parse, force=True)
Doc.set_extension("drts_error", getter=_error, force=True)
