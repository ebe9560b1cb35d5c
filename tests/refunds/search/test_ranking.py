import numpy as np
import pytest

from benchmarks.retrieval import calibrate
from refunds.search.glossary import english_words
from refunds.search.ranking import FLOORS, rank
from tests.refunds.search.support import demo_clauses, model_or_skip

INDIA, US = "nimbuspay-in-2026", "nimbuspay-us-2026"


@pytest.fixture(params=["hybrid", "bm25"])
def method(request):
    if request.param == "hybrid":
        model_or_skip()
    return request.param


def ranked(query, passages, method):
    return rank(query, passages, model_or_skip().embed(passages) if method == "hybrid" else None)


def answers(query, clauses, method):
    """The numbers of the clauses that clear the floor, best first."""
    ranking = ranked(query, [clause.passage for clause in clauses], method)
    scored = sorted(zip(ranking.confidences, (clause.number for clause in clauses), strict=True), reverse=True)
    return [number for confidence, number in scored if confidence >= ranking.floor]


def test_the_floor_is_what_calibration_gives(method):
    assert FLOORS[method] == pytest.approx(calibrate(method), abs=0.03)


@pytest.mark.parametrize(("documents", "best"), [([INDIA], {"4.1"}), ([US], {"1.1"}), ([INDIA, US], {"4.1", "1.1"})])
def test_digital_payouts_are_found_in_each_region(method, documents, best):
    found = answers("refund window for digital payouts", demo_clauses(*documents), method)

    assert set(found[: len(best)]) == best


@pytest.mark.parametrize(
    ("query", "clause"),
    [
        ("What if I was charged twice?", "4.2.1"),
        ("refund request cancel kaise karu?", "6.1"),
        ("रिफंड की समय सीमा क्या है?", "4.1"),
        ("இரண்டு முறை கட்டணம் வசூலித்தால் என்ன செய்வது?", "4.2.1"),
    ],
)
def test_each_language_finds_its_clause(method, query, clause):
    assert answers(query, demo_clauses(INDIA), method)[0] == clause


@pytest.mark.parametrize("document", [INDIA, US])
@pytest.mark.parametrize("query", ["What is the warranty period?", "Tell me a joke", "", "???", "你好"])
def test_an_irrelevant_question_finds_nothing(method, document, query):
    assert answers(query, demo_clauses(document), method) == []


@pytest.mark.parametrize("query", ["refund window for digital payouts", "warranty for digital cameras"])
def test_confidence_is_much_the_same_among_3_clauses_and_30(method, query):
    few = [clause.passage for clause in demo_clauses(US)]
    others = [clause.passage for clause in demo_clauses(INDIA, "acme-2026") if "window" not in clause.passage]
    many = (few + others * 2)[:30]

    among_few, among_many = (ranked(query, passages, method).confidences[0] for passages in (few, many))

    assert among_few == pytest.approx(among_many, abs=0.1)


def test_a_policy_in_hindi_is_searched_by_its_words(method):
    ranking = ranked("उपहार कूपन", ["उपहार कूपन लौटाए नहीं जाते।", "जूते बदले जा सकते हैं।"], method)

    assert ranking.method == "bm25"
    assert ranking.confidences[0] > ranking.floor > ranking.confidences[1]


def test_hindi_and_tamil_words_stay_whole():
    assert english_words("किताबें। புத்தகங்கள்?") == ["किताबें", "புத்தகங்கள்"]


def test_stored_vectors_are_ignored_without_the_model(monkeypatch):
    monkeypatch.setenv("NIMBUS_EMBEDDINGS", "off")

    ranking = rank("refund", ["Refunds take a week."], np.ones((1, 384), dtype=np.float32))

    assert (ranking.method, ranking.floor) == ("bm25", FLOORS["bm25"])


def test_no_passages_give_no_confidences(method):
    assert ranked("refund", [], method).confidences == []


def test_vectors_must_match_the_passages():
    with pytest.raises(ValueError, match="2 vectors for 1 passages"):
        rank("refund", ["Refunds take a week."], np.ones((2, 384), dtype=np.float32))
