"""Downloads a release of the Groningen Meaning Bank (GMB) from its official site."""

from pathlib import Path

import pooch

from drts_allennlp.errors import DrtsError

RELEASES_URL = "https://gmb.let.rug.nl/releases"
CHECKSUMS = {
    "1.0.0": "e151d953a0316c5712a52d56a5702f24cc1dc8f22425955821113437ec43a3b8",
    "2.2.0": "dd12f2617f745ea3cafa348c60ee374c804be238d184bcf91db7bd9f90261625",
}


def download(version: str, folder: Path | None, base_url: str, sha256: str) -> Path:
    """Download a release into ``folder``, or into the user's cache, and return the zip's path.

    The file gets its final name only after the download is complete and matches the checksum
    ``sha256``.
    """
    name = f"gmb-{version}.zip"
    url = f"{base_url.rstrip('/')}/{name}"
    try:
        place = folder or pooch.os_cache("drts_allennlp")
        return Path(pooch.retrieve(url, f"sha256:{sha256}", name, place, progressbar=True))
    except (OSError, ValueError) as error:
        raise DrtsError(f"{url} could not be fetched: {error}") from None
