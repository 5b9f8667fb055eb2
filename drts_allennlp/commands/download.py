"""``drts download``"""

import re
from pathlib import Path
from typing import Annotated, Optional

import typer

from drts_allennlp.commands.signatures import argument, option


def run(
    version: Annotated[str, argument(help="1.0.0 or 2.2.0; any other needs --sha256.")],
    folder: Annotated[
        Optional[Path],
        option(help="The folder to save the release in. The default is the user's cache."),
    ] = None,
    url: Annotated[
        Optional[str], option(help="A mirror: the address that holds gmb-VERSION.zip.")
    ] = None,
    sha256: Annotated[Optional[str], option(help="The checksum to expect.")] = None,
) -> None:
    """Download a Groningen Meaning Bank release and print its path.

    A release that has already been downloaded is not fetched again.
    """
    from drts_allennlp.corpora.downloads import CHECKSUMS, RELEASES_URL, download

    checksum = sha256 or CHECKSUMS.get(version)
    if checksum is None or not re.fullmatch(r"[\w.]+", version):
        known = " and ".join(CHECKSUMS)
        raise typer.BadParameter(f"the known versions are {known}; another needs --sha256")
    print(download(version, folder, url or RELEASES_URL, checksum))
