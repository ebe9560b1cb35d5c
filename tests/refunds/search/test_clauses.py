from dataclasses import astuple

import pytest

from refunds.search.clauses import MAX_CLAUSE_CHARS, Clause, split

DOCUMENTS = {
    "numbered": (
        "# Title\n\n## 4.2.1 Double charges\n\nSixty\ndays.\n",
        [("4.2.1", "Double charges", "Sixty days.")],
    ),
    "saved on Windows": ("\ufeff## 1. Window\r\n\r\nA week.\r\n", [("1", "Window", "A week.")]),
    "no numbers": (
        "## Window\nA week.\n## Fees\nNone.",
        [("1", "Window", "A week."), ("2", "Fees", "None.")],
    ),
    "no headings": ("A week.\n\nNo fees.", [("1", "", "A week."), ("2", "", "No fees.")]),
    "underlined headings": ("Title\n=====\n\n2.1 Fees\n---\nNone.\n\n---\n", [("2.1", "Fees", "None.")]),
    "numbered paragraphs": (
        "## Refunds\n1.1 A week.\n\n1.2 A fee of\n2.5 percent.",
        [("1.1", "Refunds", "A week."), ("1.2", "Refunds", "A fee of 2.5 percent.")],
    ),
    "unnumbered parts": (
        "# Title\nWelcome.\n## 3 Fees\n### Cards\nNone.\n## Contact\nWrite.",
        [("", "Title", "Welcome."), ("3", "Cards", "None."), ("", "Contact", "Write.")],
    ),
    "a figure in a heading": ("## 30 days to ask\nBe quick.", [("1", "30 days to ask", "Be quick.")]),
    "a hash in code": ("## 1 Form\n```\n# order\n```", [("1", "Form", "# order")]),
    "only headings": ("# Title\n## 1 Window\n", []),
    "empty": (" \n", []),
}


@pytest.mark.parametrize(("markdown", "expected"), DOCUMENTS.values(), ids=DOCUMENTS)
def test_splitting(markdown, expected):
    assert [astuple(clause) for clause in split(markdown)] == expected


@pytest.mark.parametrize("unit", ["Refunds take a week.", "endlessly"])
def test_a_long_section_is_cut_without_loss_and_keeps_its_number(unit):
    text = " ".join([unit] * 200)

    pieces = split(f"## 7.1 Timing\n{text}")

    assert " ".join(piece.text for piece in pieces) == text
    assert {(piece.number, piece.heading) for piece in pieces} == {("7.1", "Timing")}
    assert all(len(piece.text) <= MAX_CLAUSE_CHARS and piece.text.endswith(unit) for piece in pieces)


def test_the_passage_includes_the_heading():
    assert Clause("1", "Fees", "None.").passage == "Fees. None."
    assert Clause("1", "", "None.").passage == "None."
