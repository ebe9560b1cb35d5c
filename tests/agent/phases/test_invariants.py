import pytest

from agent.phases.invariants import Invariant


def holds(value, **rule):
    return Invariant(path="$.value", **rule).breach({"value": value}) is None


@pytest.mark.parametrize(("value", "expected"), [(0, False), (1, True), (27.5, True), (28, True), (29, False)])
def test_bounds_include_their_ends(value, expected):
    assert holds(value, gte=1, lte=28) is expected


@pytest.mark.parametrize("value", [True, "5", None, [5], float("nan"), float("inf"), float("-inf")])
def test_what_is_no_number_fails_either_bound(value):
    assert not holds(value, gte=0)
    assert not holds(value, lte=10)


def test_large_integers_are_compared_exactly():
    assert not holds(2**53, gte=2**53 + 1)
    assert not holds(10**400, lte=10)


def test_a_regex_searches_and_takes_only_text():
    assert holds("shelf B12", regex=r"B\d+")
    assert not holds("shelf B12", regex=r"^B\d+")
    assert not holds(12, regex=r"\d+")


@pytest.mark.parametrize(("left", "right"), [(True, 1), (0, False), ("1", 1), (0, None), ([True], [1])])
def test_equals_minds_the_type(left, right):
    assert holds(right, equals=right)
    assert not holds(left, equals=right)


def test_a_missing_path_fails():
    assert Invariant(path="$.book.title").breach({"book": "emma"}) == "$.book.title is missing"


def test_every_match_of_a_path_must_hold():
    rule = Invariant(path="$.loans[*].days", lte=28)

    assert rule.breach({"loans": [{"days": 1}, {"days": 28}]}) is None
    assert rule.breach({"loans": [{"days": 1}, {"days": 29}]}) == "$.loans[*].days must be a number of at most 28"
