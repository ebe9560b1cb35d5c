import pytest

from nimbus.policy_editor import disagreements
from refunds.models import Policy

TEXT = """# Refunds
## 1 Window
Ask within 14 calendar days.
## 2 Double charges
Ask within 60 days.
## 3 Balance
We refund at most what you paid.
## 4 Chargebacks
Not while one is open.
"""
CITED = {"window_clause": "1", "duplicate_clause": "2", "balance_clause": "3", "chargeback_clause": "4"}


def warnings(text, region="ANY", **figures):
    return disagreements.find(text, region, [Policy(**{"window_days": 14, **CITED, **figures})])


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("14 calendar days", "2 weeks"),
        TEXT.replace("14 calendar days", "fourteen (14) days"),
        TEXT.replace("14 calendar days", "14 दिनों"),
        TEXT.replace("14 calendar days", "14 நாட்கள்"),
        f"{TEXT}\n## 5 Timing\n\nIt takes 5 to 7 working days. Postage of ₹90 is kept.",
        f"{TEXT}\n## 5 Review\n\nWe review refunds above Rs. 50,000 in 30 days.",
        f"{TEXT}\n## 5 Review\n\nWe review every refund above ₹50,000.",
    ],
    ids=range(8),
)
def test_a_text_that_agrees_gets_no_warning(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("more_text", "figures", "warning"),
    [
        ("", {"window_days": 7}, "Clause 1 says 14 days, but the refund window is 7."),
        ("", {"duplicate_window_days": 45}, "Clause 2 says 60 days, but the window for double charges is 45."),
        ("", {"balance_clause": "9"}, "Clause 9 is cited for the balance, and the text has no such clause."),
        ("## 5 Late\n\nAsk in the usual 21 days.", {}, "Clause 5 mentions 21 days"),
        ("## 5 Review\n\nAbove ₹1 lakh.", {}, "Clause 5 mentions ₹1,00,000"),
        ("## 5 Review\n\nAbove ₹50,000.", {"review_above_paise": None}, "Clause 5 mentions ₹50,000"),
        ("## 5 Soon\n\nAsk soon.", {"window_clause": "5"}, "Clause 5 does not give"),
        ("## 5 Review\n\nWe review every refund.", {}, "Clause 5 says that every refund is reviewed, but review"),
        ("## 5 Speed\n\nEvery refund is automatic.", {}, "Clause 5 says that no refund is reviewed"),
        ("", {"region": "US"}, "The document is for United States only"),
    ],
)
def test_each_kind_of_disagreement_is_named_once(more_text, figures, warning):
    [found] = warnings(f"{TEXT}\n{more_text}", **figures)

    assert found.startswith(warning)
