"""Cutting a Markdown policy into clauses, each short enough to embed and to quote whole."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_CLAUSE_CHARS = 800

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_UNDERLINED_HEADING = re.compile(r"(?:\A|(?<=\n\n))(\S.*)\n(?:(={3,})|-{3,}) *$", re.MULTILINE)
_RULE = re.compile(r"\s*[-*_]{3,}\s*")
# "30 days to ask" and "2026 changes" start with a number that is not a clause's.
_NUMBERED_HEADING = re.compile(
    r"(?:clause |section |§ ?)?(\d{1,2}(?:\.\d+)*)[.):]?(?:\s+(?!days?\b)[-–— ]*|$)(.*)", re.IGNORECASE
)
_NUMBERED_PARAGRAPH = re.compile(r"(\d{1,2}(?:\.\d+)+)\.?\s+(?![a-z])(\S.*)")
_SENTENCE_END = re.compile(r"(?<=[.!?।])\s+")


@dataclass(frozen=True)
class Clause:
    number: str
    heading: str
    text: str

    @property
    def passage(self) -> str:
        """What is embedded and searched."""
        return f"{self.heading}. {self.text}" if self.heading else self.text


@dataclass
class _Section:
    level: int = 0
    number: str = ""
    heading: str = ""
    lines: list[str] = field(default_factory=list)


def split(markdown: str) -> list[Clause]:
    """The document's clauses, in order.

    A long section becomes several clauses with the same number, as does an unnumbered subsection. Text
    outside every numbered section has the number "". A document with no numbers is numbered by position.
    """
    clauses = [
        Clause(section.number, section.heading, text)
        for section in _sections(markdown)
        for text in _pieces(" ".join(section.lines))
    ]
    if any(clause.number for clause in clauses):
        return clauses
    return [Clause(str(position), clause.heading, clause.text) for position, clause in enumerate(clauses, 1)]


def _sections(markdown: str) -> list[_Section]:
    sections = [_Section()]
    parents: list[_Section] = []
    in_code = False
    for line in _lines(markdown):
        current = sections[-1]
        if line.lstrip().startswith(("```", "~~~")):
            in_code = not in_code
        elif in_code:
            current.lines.append(line)
        elif heading := _HEADING.fullmatch(line):
            level, title = len(heading[1]), heading[2].strip("#* \t")
            parents = [parent for parent in parents if parent.level < level]
            if numbered := _NUMBERED_HEADING.fullmatch(title):
                number, title = numbered.groups()
            else:
                number = parents[-1].number if parents else ""
            sections.append(_Section(level, number, title))
            parents.append(sections[-1])
        elif paragraph := _NUMBERED_PARAGRAPH.fullmatch(line):
            sections.append(_Section(current.level, paragraph[1], current.heading, [paragraph[2]]))
        elif not line.strip() and not parents and not current.number:
            sections.append(_Section())  # with no headings to go by, each paragraph stands alone
        elif not _RULE.fullmatch(line):
            current.lines.append(line)
    return sections


def _lines(markdown: str) -> list[str]:
    text = "\n".join(markdown.removeprefix("\ufeff").splitlines())
    return _UNDERLINED_HEADING.sub(lambda found: f"{'#' if found[2] else '##'} {found[1]}", text).splitlines()


def _pieces(text: str) -> Iterator[str]:
    """Runs of whole sentences; only a sentence that is too long by itself is cut."""
    piece = ""
    for sentence in _SENTENCE_END.split(" ".join(text.split())):
        for part in textwrap.wrap(sentence, MAX_CLAUSE_CHARS):
            if piece and len(piece) + len(part) >= MAX_CLAUSE_CHARS:
                yield piece
                piece = ""
            piece = f"{piece} {part}".lstrip()
    if piece:
        yield piece
