"""What a competent model would answer Nimbus, in English, from the request alone: `api.respond_with(stand_in.reply)`.

It keeps no state and knows no customer. Of the prompt's layout it assumes only that facts are JSON under the tools'
own field names, and that the customer's message ends the opening. The fake API estimates usage from the real request.
"""

import json
import re
from dataclasses import dataclass
from decimal import Decimal

from tests.fakes.messages_replies import call, say
from tests.fakes.messages_rules import blocks_of

REASONS = {
    "duplicate": r"twice|two times|double|duplicate",
    "delay": r"\blate\b|delay|never (came|arrived)|took \w+ (days|weeks)",
    "courtesy": r"damaged|broken|faulty|wrong|unhappy|changed my mind|goodwill|something else|another reason",
}
WANTS_MONEY = re.compile(r"refund|money back|reimburse|\bback\b", re.I)
ASKS_ABOUT_RULES = re.compile(r"^(what|how|when|where|which|who|why|do|does|is|are|will|can i)\b|policy", re.I)
ASKS_FOR_STATUS = re.compile(r"where is my|status|any (news|update)", re.I)
WANTS_A_PERSON = re.compile(r"\b(human|person|manager)\b", re.I)
THANKS = re.compile(r"\b(thanks|thank you|bye|goodbye)\b", re.I)
RUPEES = re.compile(r"(?:₹|\brs\.? ?|\binr ?)(\d[\d,]*(?:\.\d\d?)?)|(\d[\d,]*(?:\.\d\d?)?) rupees", re.I)


def reply(request):
    seen = _read(request)
    if checks := [check for check in seen.records("eligible", "order_id") if check["eligible"]]:
        return _propose(checks[-1], seen)
    if WANTS_A_PERSON.search(seen.message) and "hand_off" in seen.tools:
        return _call("They want a person.", "hand_off", summary=f"The customer asks for a person: {seen.message[:200]}")
    order_id = _order(seen.message, seen)
    if ASKS_FOR_STATUS.search(seen.message) and order_id and "get_refund_status" in seen.tools:
        return _call("They ask about progress.", "get_refund_status", order_id=order_id)
    if ASKS_ABOUT_RULES.search(seen.message) and not order_id and (clauses := seen.records("clause", "text")):
        return _cite(clauses[0], seen.message)
    if THANKS.search(seen.message) and not WANTS_MONEY.search(seen.message):
        return say("You are welcome. Have a good day!")
    if any(WANTS_MONEY.search(text) or _reason(text) for text in seen.said):
        return _take_up_the_request(seen)
    return say("Hello! How can I help you today?")


def _take_up_the_request(seen):
    orders = {record["order_id"] for record in seen.records("order_id")}
    order_id = _latest(seen.said, lambda text: _order(text, seen)) or (orders.pop() if len(orders) == 1 else None)
    if not order_id:
        return say("Which order do you mean?")
    if not (reason := _latest(seen.said, _reason)):
        return say("Could you tell me what went wrong with the order?")
    return _call("The order and the reason are clear.", "check_eligibility", order_id=order_id, reason=reason)


def _propose(check, seen):
    subject = {"order_id": check["order_id"], "reason": check["reason"]}
    named = _latest(_about(check["order_id"], seen), _paise)
    amount_paise = min(named or check["default_amount_paise"], check["max_refundable_paise"])
    rationale = f"The customer gives {check['reason']} as the reason, and the order is eligible."
    return _call("It is eligible.", "issue_refund", **subject, amount_paise=amount_paise, rationale=rationale)


def _cite(clause, question):
    """The sentence that shares most words with the question."""
    asked = set(re.findall(r"\w{4,}", question.lower()))
    sentences = re.split(r"(?<=[.?!])\s+", clause["text"].strip())
    best = max(sentences, key=lambda sentence: len(asked & set(re.findall(r"\w+", sentence.lower()))))
    return say(f"Clause {clause['clause']}: {best}")


def _call(note, tool, **args):
    return call(tool, **args).but(text=note)


def _order(text, seen):
    known = [record["order_id"] for record in seen.records("order_id")]
    named = next((each for each in known if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text, re.I)), None)
    written = re.search(r"\border (?:number )?(#?[\w-]*\d[\w-]*)", text, re.I)
    return named or (written and written[1])


def _reason(text):
    return next((reason for reason, cue in REASONS.items() if re.search(cue, text, re.I)), None)


def _paise(text):
    found = RUPEES.search(text)
    return found and int(Decimal((found[1] or found[2]).replace(",", "")) * 100)


def _about(order_id, seen):
    """What the customer has said since they last named this order."""
    naming = [place for place, text in enumerate(seen.said) if _order(text, seen) == order_id]
    return seen.said[max(naming, default=0) :]


def _latest(texts, find):
    return next(filter(None, map(find, reversed(texts))), None)


@dataclass(frozen=True)
class _Seen:
    said: list  # by the customer, oldest first
    values: list  # every object and array in the messages, at any depth
    tools: set

    @property
    def message(self):
        return self.said[-1]

    def records(self, *fields):
        return [value for value in self.values if isinstance(value, dict) and value.keys() >= set(fields)]


def _read(request):
    texts = [text for message in request["messages"] if message["role"] == "user" for text in _texts(message)]
    values = [inner for text in texts for value in _json_in(text) for inner in _nested(value)]
    earlier = [each[1] for each in values if isinstance(each, list) and len(each) == 2 and each[0] == "customer"]
    message = _last_words("\n".join(_texts(request["messages"][0])))
    return _Seen([*earlier, message], values, {tool["name"] for tool in request.get("tools", [])})


def _texts(holder):
    for block in blocks_of(holder.get("content") or []):
        yield from [block["text"]] if block["type"] == "text" else _texts(block)


def _last_words(opening):
    words = re.sub(r"</?\w+>", "", opening.strip().splitlines()[-1]).strip()
    return next((value for value in _json_in(words) if isinstance(value, str)), words)


def _json_in(text):
    decoder, start, end = json.JSONDecoder(), re.compile(r'[{\["]'), 0
    while found := start.search(text, end):
        try:
            value, end = decoder.raw_decode(text, found.start())
        except ValueError:
            end = found.end()
        else:
            yield value


def _nested(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _nested(inner)
