"""The tool with which Claude ends its turn: what the message says, and which template should answer it."""

from functools import cache
from typing import Annotated, Any, Literal

from anthropic import transform_schema
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from agent.dialogue.conversation import Conversation
from agent.dialogue.interpretation import FOR_A_PERSON
from agent.dialogue.items import Picker, Picks
from agent.dialogue.understanding import OrderRequest, Understanding
from agent.reading import Remark, Topic
from refunds.claims import goods
from refunds.claims.kinds import CLAIMS
from refunds.models import Order, Refund

NAME = "reply"
MOST_REQUESTS = 8

_NO_REASON, _NO_TOPIC = "refund", "none"
_ALL_ITEMS = "all"
# A plain yes or no moves money, so only the fixed phrases can give one.
_REMARKS = [str(remark) for remark in Remark if remark not in (Remark.YES, Remark.NO, Remark.FINE)]
_DESCRIPTION = (
    "Ends your turn. Say what the customer's message means; code then checks the policy and answers from templates "
    "(a refund card, tracking, a status, a clause, a handoff), and asks for whatever is still unknown."
)

_TOPICS = (*map(str, Topic), _NO_REASON, _NO_TOPIC)

TopicName = Literal[*_TOPICS]  # type: ignore[valid-type]
RemarkName = Literal[*_REMARKS]  # type: ignore[valid-type]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Units(_Strict):
    id: str = Field(description=f"An item's id, or “{_ALL_ITEMS}” if they speak of the whole order.")
    quantity: int = Field(0, description="Only if they said how many.")


class _Request(_Strict):
    topic: TopicName = Field(
        description="refund: money back, no reason given. other: money back for another reason. none: no new topic, "
        "as in an answer or a correction. cancel stops an order; withdraw takes back a refund. unwanted: returning "
        "sound goods. missing_item: the parcel came without it. human: also any errand with no topic here."
    )
    order_id: str = ""
    items: list[_Units] = Field([], description="The whole list that is now claimed. Never guess.")
    amount_paise: int = Field(0, description="Only a sum that they ask for, not a price.")


class _Reply(_Strict):
    requests: Annotated[list[_Request], Field(description="One for each order or problem. Empty for chatter.")]
    remark: RemarkName | Literal[""] = Field(
        "",
        description="object: no to a card or question. cancel_it: unclear if order or refund. keep: don't "
        "cancel. appeal: disputes a refusal.",
    )
    ask: Literal["order", "claim", "items", "amount", ""] = Field(
        "", description="What they call wrong, or left vague."
    )
    clause: str = Field("", description="The number of the clause that answers a policy_question.")
    language: Literal["en", "hi", "hi-latn", "ta", ""] = ""
    summary: str = Field("", description="For staff, if a person is needed.")
    words: str = Field("", description="Optional: one warm sentence or question, with no figure, outcome or rule.")


class Malformed(Exception):
    pass


@cache
def definition(*, with_words: bool) -> dict[str, Any]:
    schema = _Reply.model_json_schema()
    if not with_words:
        del schema["properties"]["words"]
    schema = transform_schema(_plain(schema, schema.pop("$defs")))
    return {"name": NAME, "description": _DESCRIPTION, "input_schema": schema, "strict": True}


def _plain(node: Any, definitions: dict[str, Any]) -> Any:
    """With no references, titles or defaults, each of which costs tokens on every call."""
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _plain(definitions[node["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in node:
        node = {name: value for name, value in node.items() if name != "anyOf"} | node["anyOf"][0]
    if "enum" in node:
        node = node | {"enum": list(filter(None, node["enum"]))}
    return {name: _plain(value, definitions) for name, value in node.items() if name not in ("title", "default")}


def read(arguments: object, conversation: Conversation) -> tuple[Understanding, str]:
    """The understanding, and any words of Claude's own. An order or item that is not the customer's is dropped."""
    try:
        reply = _Reply.model_validate(arguments)
    except ValidationError as error:
        raise Malformed("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())) from None
    asked = reply.requests[:MOST_REQUESTS]
    topics = sorted((each.topic for each in asked if each.topic != _NO_TOPIC), key=lambda topic: topic in FOR_A_PERSON)
    first = next(iter(topics), _NO_TOPIC)
    remark = Remark(reply.remark) if reply.remark else None
    requests = [_request(each, conversation, is_one_of_several=len(asked) > 1) for each in asked]
    said = Understanding(
        topic=Topic.HUMAN
        if remark == Remark.APPEAL
        else Topic.OTHER
        if first in (_NO_REASON, _NO_TOPIC)
        else Topic(first),
        wants_refund=remark != Remark.APPEAL and (first in CLAIMS or first == _NO_REASON),
        remark=remark,
        requests=tuple(request for request in requests if request != OrderRequest()),
        wrong="reason" if reply.ask == "claim" else reply.ask or None,
        opposes=remark in (Remark.OBJECT, Remark.CANCEL_IT, Remark.KEEP) or first == Topic.WITHDRAW,
        names_an_unknown_order=any(each.order_id and each.order_id not in conversation.orders for each in asked),
        says_only_cancel=remark == Remark.CANCEL_IT,
        wavers=remark == Remark.OBJECT,
        clause=reply.clause[:20],
        summary=reply.summary[:300],
        language=reply.language or None,
    )
    return said, reply.words.strip()


def _request(asked: _Request, conversation: Conversation, *, is_one_of_several: bool) -> OrderRequest:
    only_order = next(iter(conversation.orders.values())) if len(conversation.orders) == 1 else None
    order = conversation.orders.get(asked.order_id) if asked.order_id else conversation.order or only_order
    is_an_errand = is_one_of_several and asked.topic in tuple(Topic) and asked.topic not in CLAIMS
    is_payable = Refund.SMALLEST_PAISE <= asked.amount_paise <= Refund.LARGEST_PAISE
    return OrderRequest(
        order_id=order.number if order and asked.order_id else None,
        topic=Topic(asked.topic) if is_an_errand else None,
        claim=asked.topic if asked.topic in CLAIMS else None,
        picks=_picks(asked.items, order) if order else Picks(),
        amount_paise=asked.amount_paise if is_payable else None,
        amount_is_unclear=bool(asked.amount_paise) and not is_payable,
    )


def _picks(named: list[_Units], order: Order) -> Picks:
    names = goods.names_of(order)
    if named and all(units.id in names for units in named):
        return Picker(order, Picks()).picking({units.id: max(units.quantity, 0) for units in named})
    return Picks(is_done=[units.id for units in named] == [_ALL_ITEMS])
