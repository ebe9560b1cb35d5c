"""Never the same reply twice running, and never the same question for ever: the third miss fetches a person."""

from dataclasses import replace

from agent.dialogue import phrases
from agent.dialogue.interpretation import Interpretation
from agent.models import Message, Turn
from agent.turn.outcomes import GaveUp, HandedOff, Outcome, Replied

MISSES_BEFORE_A_PERSON = 2


def counted(outcome: Outcome, turn: Turn, interpretation: Interpretation) -> Outcome:
    if not isinstance(outcome, Replied | HandedOff) or not (text := outcome.reply.text):
        return outcome
    earlier = turn.session.messages.exclude(role=Message.Role.CUSTOMER).values_list("text", "notice_id")
    last, was_a_notice = earlier.last() or ("", None)
    reply, before = outcome.reply, interpretation.conversation.state
    is_repeated = last.endswith(text) and not was_a_notice
    asks_again = reply.asks_for is not None and reply.asks_for == before.expecting
    is_stuck = not interpretation.changes_the_request and (asks_again or is_repeated)
    is_a_miss = reply.is_a_miss or (is_stuck and not reply.is_small_talk)
    if is_a_miss and before.misses >= MISSES_BEFORE_A_PERSON and not interpretation.awaits_person:
        return GaveUp(interpretation)
    if last == text:
        text = f"{phrases.say('once_more' if reply.asks_for else 'still_here')} {text}"
    return replace(outcome, reply=replace(reply, text=text, is_a_miss=is_a_miss))
