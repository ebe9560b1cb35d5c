"""One language's harmless phrases.

A phrase takes one line, in the `notation`, and an indented line carries on the one above. Punctuation is not
matched.

Phrases may follow each other in any order, so add one only if it is harmless whatever the customer has just
asked and whatever stands beside it. "Yes" is not: it can answer "Was I paid?". Nor is "no problem", or a bare
"full refund".
"""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from agent.output_check.notation import Matcher, Parser, one_of


@dataclass(frozen=True)
class Phrasebook:
    anywhere: str  # small talk, and requests for details
    in_questions: str  # only in a sentence with a question mark
    with_citation: str  # rules that hold for every customer
    slots: Mapping[str, str]
    spellings: Mapping[str, str] = field(default_factory=dict)  # a word, and the other ways to write it

    @cached_property
    def statement(self) -> Matcher:
        return self._any_of(self.anywhere)

    @cached_property
    def question(self) -> Matcher:
        return self._any_of(self.in_questions)

    @cached_property
    def rule(self) -> Matcher:
        return self._any_of(self.with_citation)

    def _any_of(self, phrases: str) -> Matcher:
        parser = Parser(self.slots, self.spellings)
        return one_of([parser.parse(line) for line in re.split(r"\n(?=\S)", textwrap.dedent(phrases).strip())])
