"""The check itself: characters first, then each sentence's figures, then its wording."""

import re
from collections.abc import Sequence

from agent.output_check import characters, grounding
from agent.output_check.english import ENGLISH
from agent.output_check.grounding import Known
from agent.output_check.hindi import HINDI
from agent.output_check.notation import Matcher, in_order, one_of, repeated, word
from agent.output_check.reading import Kind, Sentence, sentences
from agent.output_check.tamil import TAMIL

PHRASEBOOKS = (ENGLISH, HINDI, TAMIL)

# "Sorry about the delay" is sympathy. "Sorry", next to a rule, is a no.
_APOLOGY = re.compile(
    r"(sorry|apologi[sz]?es?)\b(?! (about|for|to hear))|khed|afsos|maaf|kshama|खेद|अफसोस|माफ|क्षमा|மன்னி|வருந்து"
)


def objection(text: str, known: Known) -> str | None:
    """None when the customer may see the text; otherwise a short reason for the trace."""
    if reason := characters.objection(text):
        return reason
    reply = sentences(text, known.order_ids)
    cited_anywhere = _citations(reply)
    if unknown := cited_anywhere - known.clauses.keys():
        return f"clause {min(unknown)} was not retrieved"
    if cited_anywhere and any(map(_makes_a_rule_personal, reply)):
        return "a rule beside an order or an apology, which reads as a verdict"

    for sentence in reply:
        cited = _citations([sentence]) or cited_anywhere
        source = [quotable for number in cited for quotable in sentences(known.clauses[number])]
        if reason := grounding.figure_objection(sentence, source, known):
            return reason
        if reason := _wording_objection(sentence, _allowed_phrases(sentence, source, known)):
            return reason
    return None


def _citations(reply: Sequence[Sentence]) -> set[str]:
    return {str(each.value) for sentence in reply for each in sentence.figures if each.kind is Kind.CLAUSE}


def _makes_a_rule_personal(sentence: Sentence) -> bool:
    names_an_order = Kind.ORDER in sentence.words and not sentence.is_question
    return names_an_order or _APOLOGY.search(" ".join(sentence.words)) is not None


def _allowed_phrases(sentence: Sentence, source: Sequence[Sentence], known: Known) -> list[Matcher]:
    phrases = [book.statement for book in PHRASEBOOKS]
    phrases += [_verbatim(part) for name in known.names for part in sentences(name)]
    if sentence.is_question:
        phrases += [book.question for book in PHRASEBOOKS]
    elif source and grounding.keeps_to_the_subject(sentence, source):
        phrases += [book.rule for book in PHRASEBOOKS]
        phrases += [_verbatim(quotable) for quotable in source]
    return phrases


def _verbatim(sentence: Sentence) -> Matcher:
    return in_order([word({each}) for each in sentence.words])


def _wording_objection(sentence: Sentence, phrases: Sequence[Matcher]) -> str | None:
    recognised = max(repeated(one_of(phrases))(sentence.words, {0}), default=0)
    rest = sentence.words[recognised:]
    if not rest:
        return None
    if any(character.isdigit() for character in "".join(rest)):
        return "an order id or other number that no tool returned"
    return f'not a question, small talk or a rule of the cited clause, at "{" ".join(rest[:6])}"'
