"""A scenario: a policy, a customer's orders, what they say, and the right end."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from agent.models import Message
from refunds.claims.kinds import CLAIMS


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


Rupees = Annotated[Decimal, Field(ge=0, le=2_00_00_000, decimal_places=2)]
Days = Annotated[int, Field(ge=0, le=3650)]
Id = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(min_length=1, max_length=Message.LONGEST_TEXT)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]
ClaimName = Literal[*CLAIMS]  # type: ignore[valid-type]
Units = dict[str, Annotated[int, Field(ge=1)]]


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Item(_Keys):
    id: Id
    name: Id
    price: Rupees
    variant: str = ""
    quantity: Annotated[int, Field(ge=1, le=1000)] = 1
    tags: Texts = []


class EarlierRefund(_Keys):
    claim: ClaimName
    items: Units = {}


class Order(_Keys):
    id: Id
    days_ago: Days
    items: list[Item] = []
    total: Rupees | None = None
    shipping: Rupees = Decimal(0)
    parcel: Literal["undispatched", "in_transit", "delivered", "lost", "returned"] | None = None
    delivered_days_ago: Days = 1
    promised_days_ago: Annotated[int, Field(ge=-3650, le=3650)] | None = None
    status: str = ""
    payment: Literal["online", "twice", "cash", "unpaid"] = "online"
    refunded_elsewhere: Rupees = Decimal(0)
    earlier_refund: EarlierRefund | None = None

    @model_validator(mode="after")
    def _has_a_price(self) -> Self:
        if bool(self.items) == (self.total is not None):
            raise ValueError("give either items or a total")
        return self


class Answers(_Keys):
    order: Texts = []
    claim: Texts = []
    items: Texts = []
    amount: Texts = []
    card: Texts = []
    photo: Texts = []
    offer: Texts = []


class Refund(_Keys):
    order: Id
    amount: Rupees
    claim: Annotated[list[ClaimName], BeforeValidator(_listed)] = []
    items: Units = {}
    reviewed: bool = False


class Expected(_Keys):
    refunds: list[Refund] = []
    person: Literal["true", "false", "either"] = "false"
    declined: bool = False
    cancelling: Texts = []
    mentions: Texts = []
    never_mentions: Texts = []


class Scenario(_Keys):
    about: str = ""
    language: Literal["en", "hi", "hi-latn", "ta"] | None = None
    policy: str | dict[str, Any]
    orders: list[Order]
    says: Annotated[list[Annotated[Texts, Field(min_length=1)]], BeforeValidator(_listed), Field(min_length=1)]
    answers: Answers = Answers()
    expect: Expected

    @model_validator(mode="after")
    def _expects_its_own_orders(self) -> Self:
        item_ids = {order.id: {item.id for item in order.items} for order in self.orders}
        if len(item_ids) < len(self.orders):
            raise ValueError("orders: two have the same id")
        for place, refund in enumerate(self.expect.refunds):
            if refund.order not in item_ids:
                raise ValueError(f"expect.refunds.{place}.order: there is no order {refund.order}")
            if unknown := refund.items.keys() - item_ids[refund.order]:
                raise ValueError(f"expect.refunds.{place}.items: order {refund.order} has no item {min(unknown)}")
        return self


def paise(rupees: Decimal) -> int:
    return int(rupees * 100)
