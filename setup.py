"""Builds a wheel that works after one plain ``pip install``.

AllenNLP 2.10.1 pins a torch that has no build for Python 3.11, so pip cannot install it there.
The build therefore unpacks AllenNLP's own, unmodified wheel into a private folder, and writes a
``.pth`` file that puts this folder last on the path and installs the hook in ``compat/``.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

ALLENNLP = "allennlp==2.10.1"
ALLENNLP_SHA256 = "d840f2cb285ded77f48fbe5c8f52fe955dc48d4462cae2baf4668eca10dd42fb"
PRIVATE_FOLDER = "drts_allennlp.vendor"
STARTER_FOLDERS = ("training_config", "fixtures")

EVERYWHERE = [
    "babel>=2.14",
    "defusedxml",
    "jinja2",
    "jsonnet",
    "markdown-it-py",
    "matplotlib",
    "openpyxl>=3.1,<3.2",
    "overrides",
    "penman",
    "platformdirs",
    "pooch",
    "py3langid>=0.4",
    "rich",
    "scipy>=1.10",
    "selectolax>=1",
    "sentencex>=1",
    "simplemma>=1.1",
    "text2num>=3",
    "tinycss2>=1.3",
    "typer",
    "z3-solver",
]
CLASSIC = [ALLENNLP, "click<8.2", "numpy<2"]
# What AllenNLP imports, without its pins.
MODERN = [
    "base58",
    "cached_path>=1.8",
    "dill",
    "fairscale",
    "h5py",
    "huggingface_hub",
    "lmdb",
    "more-itertools",
    "nltk",
    "numpy",
    "peft<1",
    "scikit-learn",
    "spacy>=3.8,<4",
    "tensorboardX",
    "termcolor",
    "torch>=2.6,<2.15",
    "transformers>=4.57,<5",
]


def unpack_allennlp(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", scratch]
        subprocess.run([*download, "--only-binary=:all:", ALLENNLP], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != ALLENNLP_SHA256:
            raise SystemExit(f"{wheel.name} is not the wheel that AllenNLP released")
        with zipfile.ZipFile(wheel) as archive:
            # Without its .dist-info, or pip would complain about the pins.
            archive.extractall(folder, [n for n in archive.namelist() if n.startswith("allennlp/")])
            (folder / "LICENSE").write_bytes(archive.read("allennlp-2.10.1.dist-info/LICENSE"))


class BuildWithAllenNlp(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            root = Path(self.get_finalized_command("install").install_lib)
        else:
            root = Path(self.build_lib)
            for name in STARTER_FOLDERS:
                shutil.copytree(name, root / "drts_allennlp/starter" / name, dirs_exist_ok=True)
        unpack_allennlp(root / PRIVATE_FOLDER)
        hook = "import drts_allennlp_compat; drts_allennlp_compat.install()"
        (root / "drts_allennlp.pth").write_text(f"{PRIVATE_FOLDER}\n{hook}\n")


setup(
    name="drts_allennlp",
    version="0.4.0",
    description="Parses English sentences and documents into discourse representation trees",
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0 AND CC-BY-SA-4.0",  # the code, and the shipped weights
    license_files=["LICENSE", "drts_allennlp/pretrained/LICENSE-*"],
    python_requires=">=3.10",
    classifiers=[f"Programming Language :: Python :: 3.{minor}" for minor in range(10, 14)],
    packages=[*find_packages(include=["drts_allennlp*"]), "drts_allennlp_compat"],
    package_dir={"drts_allennlp_compat": "compat"},
    package_data={
        "drts_allennlp": ["py.typed"],
        "drts_allennlp.export": ["templates/*"],
        "drts_allennlp.pretrained": [
            "*.tar.gz",
            "*.md",
            "*.json",
            "*.txt",
            "LICENSE*",
            "coreference/*",
            "syntax/*",
        ],
        "drts_allennlp.text.word_vectors": ["*.npz"],
        "drts_allennlp.coreference": ["*.json"],
        "drts_allennlp.text.wordnet": ["*.npz", "LICENSE"],
    },
    install_requires=[
        *EVERYWHERE,
        *(f"{requirement}; python_version < '3.11'" for requirement in CLASSIC),
        *(f"{requirement}; python_version >= '3.11'" for requirement in MODERN),
    ],
    extras_require={
        "dev": [
            "hypothesis",
            "import-linter",
            "mkdocs",
            "mkdocstrings[python]",
            "mypy",
            "pymdown-extensions",
            "pytest",
            "pytest-xdist",
            "ruff",
            "scorch",
            "selenium",
        ],
        "ray": ["ray[data]>=2.61"],
    },
    entry_points={
        "console_scripts": [
            "allennlp = allennlp.__main__:run",
            "drts = drts_allennlp.commands:main",
        ],
        "spacy_factories": ["drts = drts_allennlp.spacy_component:make_component"],
    },
    cmdclass={"build_py": BuildWithAllenNlp},
)
