"""The scorer beside plain integer programs, and beside hill climbing."""

import typer

from benchmarks.measuring import print_table, timed
from benchmarks.plain_milp import plain_counts
from drts_allennlp.corpora import read_records
from drts_allennlp.scoring import HillClimbing, OptimalSearch, Score, Search, match
from drts_allennlp.scoring.pairing import pair_up


def main(predicted: str, gold: str, restarts: list[int] = [1, 20]) -> None:
    pairs = pair_up(list(read_records(predicted)), list(read_records(gold)))
    sides = [(pair.predicted.clauses, pair.gold.clauses) for pair in pairs]

    def plainly() -> list[Score]:
        return [Score(plain_counts(*side, False), plain_counts(*side, True)) for side in sides]

    def searching(search: Search) -> list[Score]:
        return [match(*side, search).score for side in sides]

    plain, yardstick = timed(plainly)

    def row(title: str, scores: list[Score], seconds: float) -> list[object]:
        total = sum(scores, Score())
        best = sum(
            (a.exact.matched, a.partial.matched) == (b.exact.matched, b.partial.matched)
            for a, b in zip(scores, plain, strict=True)
        )
        f1 = (f"{100 * counts.f1:.2f}" for counts in (total.exact, total.partial))
        proved = sum(score.optimal for score in scores)
        return [title, *f1, best, proved, f"{seconds:.1f}", f"{yardstick / seconds:.1f}"]

    searches = {"Optimal (the default)": OptimalSearch()}
    searches |= {f"Hill climbing, {count} restart(s)": HillClimbing(count) for count in restarts}
    print_table(
        [f"{len(pairs)} pairs", "Exact F1", "Partial F1", "Optimal", "Proved", "CPU s", "Speed"],
        [
            row("Plain `milp`", plain, yardstick),
            *(row(title, *timed(searching, search)) for title, search in searches.items()),
        ],
    )


if __name__ == "__main__":
    typer.run(main)
