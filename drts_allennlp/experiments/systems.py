"""The systems of Liu, Cohen and Lapata (2019), with their data sets and published scores."""

from dataclasses import dataclass

SENTENCES, DEV, TEST = "sentences", "dev", "test"  # what a system is scored on


@dataclass(frozen=True, eq=False)
class System:
    """One system of the paper.

    Attributes:
        config: The name of the system's config in ``training_config``.
        title: The system's name in the tables.
        published: The paper's partial and exact F1 for each data set that the system is scored on.
        ill_formed: The paper's percentages of ill-formed trees in Table 5, in the columns atomic,
            scoped, DRS and all.
    """

    config: str
    title: str
    published: dict[str, tuple[float, float] | None]
    ill_formed: tuple[float, ...] | None = None


SYSTEMS = (
    System("seq2seq", "Seq2Seq", {SENTENCES: (61.27, 51.21)}),
    System("liu2018", "Liu et al. (2018)", {SENTENCES: (74.31, 68.72)}),
    System("sentence", "DRTS parser", {SENTENCES: (80.06, 77.85)}, (0.22, 0.26, 1.78, 2.09)),
    System("docsent", "DocSent", {DEV: None, TEST: (57.10, 53.27)}),
    System("doctree", "DocTree", {TEST: (62.83, 58.22)}),
    System("shallow", "Shallow", {DEV: (66.63, 61.74)}),
    System("deep", "Deep", {DEV: (71.01, 65.42)}),
    System("deepfeat", "DeepFeat", {DEV: (71.44, 66.43)}),
    System(
        "deepcopy",
        "DeepCopy",
        {DEV: (75.89, 69.45), TEST: (70.83, 66.56)},
        (3.57, 4.54, 25.02, 30.75),
    ),
    System("deepcopy-presuppositions", "DeepCopy + presuppositions", {DEV: None, TEST: None}),
)
# Each improvement that the paper claims: the data set, and the configs with and without it.
CLAIMS = {
    "Three stages and copying, over Seq2Seq": (SENTENCES, "liu2018", "seq2seq"),
    "Copying by lemma, and a projection in the attention": (SENTENCES, "sentence", "liu2018"),
    "Multi-attention, to words and sentences": (DEV, "shallow", "docsent"),
    "Deep sentence vectors": (DEV, "deep", "shallow"),
    "Alignment as features": (DEV, "deepfeat", "deep"),
    "Alignment for copying": (DEV, "deepcopy", "deep"),
    "A whole document at once, over its sentences joined": (TEST, "deepcopy", "doctree"),
}
