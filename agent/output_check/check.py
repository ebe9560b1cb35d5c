"""The check itself: characters first, then figures, then the wording of each sentence."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.output_check import characters
from agent.output_check.characters import LETTERS
from agent.output_check.words import LISTS, plain

# Stand-ins that keep a sentence's shape. words.txt counts the second as a number, so "448100 rupees" is an amount.
_NAME, _ORDER_ID = " knownname ", " knownorder "

_NAME_WORD = re.compile(rf"[\w{LETTERS}]+(?:[.,'’]\w+)*")
_DISTINCTIVE = re.compile(rf"(?=.*[A-Za-z]).*[^{LETTERS}.,'’]")  # "750ml" or "José", but not "750"
_JOINING_WORDS = frozenset({"a", "by", "for", "in", "is", "it", "of", "on", "rs", "the", "to", "you", "your"})
_SENTENCE = re.compile(r"([^.!?।\n]+)([.!?।\n]*)")
_CLAUSE_BREAK = re.compile(r"[,;:()–—…]| -+ |--")

_NUMBER, _CURRENCY, _PERIOD = (LISTS[name].pattern for name in ("number", "currency", "period"))
_FIGURE_IN_WORDS = re.compile(
    rf"{_NUMBER} ({_CURRENCY}|{_PERIOD})|{_CURRENCY} {_NUMBER}|{LISTS['large number'].pattern}"
    rf"|((?!{_ORDER_ID.strip()}){_NUMBER} ){{3}}{_NUMBER}"  # a phone number, read out
)


@dataclass(frozen=True)
class Known:
    """What the records say. Only `order_ids` and `names` excuse anything: amounts, days and rules need a template."""

    amounts_paise: frozenset[int] = frozenset()
    order_ids: frozenset[str] = frozenset()
    days: frozenset[int] = frozenset()
    clauses: Mapping[str, str] = field(default_factory=dict)  # number to text
    names: frozenset[str] = frozenset()  # the customer's, and their items'


def objection(text: str, known: Known) -> str | None:
    """None when the text passes; otherwise a short reason for the trace."""
    if reason := characters.form_objection(text):
        return reason
    text = _without_known(text, known)
    return (
        _figure_objection(text)
        or characters.script_objection(text)
        or _wording_objection(text)
        or _assent_objection(text)
    )


def _without_known(text: str, known: Known) -> str:
    stand_ins = {mention: _NAME for name in known.names for mention in _mentions(name, text)}
    # An id with no digit needs no excuse, and could be a word such as "refunded".
    stand_ins |= {re.escape(each): _ORDER_ID for each in known.order_ids if re.search(r"\d", each)}
    for pattern in sorted(stand_ins, key=lambda each: (-len(each), each)):
        text = re.sub(rf"(?<![\w{LETTERS}]){pattern}(?![\w{LETTERS}])", stand_ins[pattern], text, flags=re.IGNORECASE)
    return text


def _mentions(name: str, text: str) -> list[str]:
    """Patterns for the name, whole or shortened as people do: "money plant" for "Golden Money Plant, 750ml".

    One ordinary word of a name is no mention of it, or whoever bought that plant could be told about their money.
    """
    words = _NAME_WORD.findall(name)
    if not words:
        return []
    runs = [words] + [[word] for word in words if _DISTINCTIVE.match(word)]
    for start in range(len(words)):
        for end in range(start + 1, len(words)):
            run = words[start : end + 1]
            if any(word.lower() in _JOINING_WORDS or word.lower() not in text.lower() for word in run):
                break
            runs.append(run)
    return [re.escape(name.strip())] + ["[ ,/&+()-]+".join(map(re.escape, run)) for run in runs]


def _figure_objection(text: str) -> str | None:
    if any(each.isnumeric() or each == "%" or unicodedata.category(each) == "Sc" for each in text):
        return "a figure that is not the customer's order id or part of a name"
    for sentence in re.split(r"[.!?।\n]", re.sub(r"(?i)\brs\.", "rs ", text)):
        if found := _FIGURE_IN_WORDS.search(plain(sentence)):
            return f'a figure in words: "{found[0]}"'
    return None


def _wording_objection(text: str) -> str | None:
    for sentence, ending in _SENTENCE.findall(text):
        clauses = [plain(clause) for clause in _CLAUSE_BREAK.split(sentence)]
        # A question mark does not cover what comes before the asking: "It's in your account, is that okay?"
        start = _start_of_question(clauses) if "?" in ending else len(clauses)
        clauses = [LISTS["harmless"].sub("-", clause) for clause in clauses]
        for clause in clauses:
            if found := LISTS["outcome"].search(clause):
                return f'an outcome or a promise: "{found[0]}"'
        for clause in clauses[:start]:
            for subject in ("money", "currency", "decision", "timing"):
                if found := LISTS[subject].search(clause):
                    return f'a statement about {subject}: "{found[0]}"'
        question = " ".join(clauses[start:])
        found = LISTS["timing"].search(question) or LISTS["presuming"].search(question)
        if found and LISTS["money"].search(question):
            return f'a question that takes a payment for granted: "{found[0]}"'
    return None


def _assent_objection(text: str) -> str | None:
    clauses = [plain(each) for sentence, _ in _SENTENCE.findall(text) for each in _CLAUSE_BREAK.split(sentence)]
    for index, clause in enumerate(clauses):
        if LISTS["assent"].search(clause) and not LISTS["carrying on"].search(" ".join(clauses[index + 1 :])):
            return f'an answer that reads as a yes: "{clause}"'
    return None


def _start_of_question(clauses: list[str]) -> int:
    return next((index for index, clause in enumerate(clauses) if LISTS["asking"].search(clause)), len(clauses))
