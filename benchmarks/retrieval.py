"""Choose policy search's confidence floors, and measure them on questions that played no part in the choice.

    python -m benchmarks.retrieval

The questions are model-written and model-labelled. One with no clause is not answered by the policy.
"""

import csv
import statistics
import time
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from refunds.search import clauses
from refunds.search.embeddings import embedder
from refunds.search.ranking import FLOORS, Method, rank

QUESTIONS = Path(__file__).with_name("retrieval_questions.csv")
POLICY = Path(__file__).parents[1] / "nimbus/demo/policies/nimbuspay-in-2026.md"
CANDIDATE_FLOORS = [hundredths / 100 for hundredths in range(5, 96)]
SMOOTHING = 0.025


class Outcome(StrEnum):
    RIGHT = "relevant: answered with the right clause"
    WRONG = "relevant: answered with a wrong clause"
    MISSED = "relevant: handed off"
    INTRUDED = "irrelevant: wrongly answered"
    DECLINED = "irrelevant: handed off"


# A handoff costs a person a minute. A clause that is beside the point misleads, so it costs double.
COST = {Outcome.RIGHT: 0, Outcome.DECLINED: 0, Outcome.MISSED: 1, Outcome.WRONG: 2, Outcome.INTRUDED: 2}


@dataclass(frozen=True)
class Result:
    language: str
    expected: str
    found: str
    confidence: float
    method: Method
    elapsed_ms: float

    def outcome(self, floor: float) -> Outcome:
        if self.confidence < floor:
            return Outcome.MISSED if self.expected else Outcome.DECLINED
        if not self.expected:
            return Outcome.INTRUDED
        return Outcome.RIGHT if self.found == self.expected else Outcome.WRONG


def search(split: str, method: Method) -> list[Result]:
    """The best clause for each question of one split."""
    policy = clauses.split(POLICY.read_text(encoding="utf-8"))
    passages = [clause.passage for clause in policy]
    model = embedder() if method == "hybrid" else None
    vectors = model.embed(passages) if model else None
    with QUESTIONS.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["split"] == split]

    results = []
    for row in rows:
        started = time.perf_counter()
        ranking = rank(row["question"], passages, vectors)
        elapsed_ms = (time.perf_counter() - started) * 1000
        best = max(ranking.confidences)
        found = policy[ranking.confidences.index(best)].number
        results.append(Result(row["language"], row["clause"], found, best, ranking.method, elapsed_ms))
    return results


def calibrate(method: Method) -> float:
    """The floor that costs least on the calibration split."""
    results = [result for result in search("calibration", method) if result.method == method]
    costs = {floor: sum(COST[result.outcome(floor)] for result in results) for floor in CANDIDATE_FLOORS}

    # Averaged with its neighbours, so that one question can't move the floor far.
    def cost_around(floor: float) -> float:
        return statistics.mean(cost for other, cost in costs.items() if abs(other - floor) < SMOOTHING)

    return min(reversed(CANDIDATE_FLOORS), key=cost_around)  # the higher floor wins a tie


def report(method: Method) -> None:
    results = search("held_out", method)
    print(f"\n{method}: calibration gives a floor of {calibrate(method):.2f}; in use: {FLOORS[method]:.2f}")
    print(f"  median {statistics.median(result.elapsed_ms for result in results):.1f} ms a query")
    print(f"  {'held out':<42}{'all':>5}{'not English':>13}")
    outcomes = [(result.outcome(FLOORS[result.method]), result.language) for result in results]
    everything = Counter(outcome for outcome, _ in outcomes)
    not_english = Counter(outcome for outcome, language in outcomes if language != "english")
    for outcome in Outcome:
        print(f"  {outcome:<42}{everything[outcome]:>5}{not_english[outcome]:>13}")


if __name__ == "__main__":
    if embedder():
        report("hybrid")
    else:
        print("hybrid: not measured, because the embedding model is off or missing")
    report("bm25")
