"""What a tool is, and whom it runs for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from agent.dialogue.conversation import Conversation
from refunds.models import Consent, Customer, Order, Policy
from refunds.policy import versions as policy_versions
from tenants.access.rate_limits import Rate
from tenants.errors import NotFound
from tenants.models import Switch

Result = dict[str, Any]

OrderId = Annotated[str, Field(min_length=1, max_length=100)]
CustomerId = Annotated[str, Field(min_length=1, max_length=24)]
IgnoredKey = Annotated[str, Field(max_length=200, description="Optional. Nimbus derives the real key.")]


class BlastRadius(IntEnum):
    READ = 1
    CHEAP_TO_UNDO = 2
    COSTLY_TO_UNDO = 3
    IRREVERSIBLE = 4


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Binding(BaseModel, frozen=True):
    """Set by the host and sent beside a call, where no model can write."""

    tenant_id: int
    customer_id: str
    session_id: str
    attempt_id: str
    turn_id: int | None = None
    lease: str = ""
    consent: Consent = Consent.CUSTOMER
    dry_run: bool = False
    claim_as_read: str | None = None  # by a tap, or by the local reader when it was sure
    claims_as_read: dict[str, str] = {}  # the same by order, from earlier in the conversation
    asked: dict[str, Any] | None = None  # the order, claim and items, if the local reader found a whole request
    asked_amount_paise: int | None = None
    asked_everything: bool = False
    refund_id: str | None = None  # once this attempt has one
    clauses_found: tuple[str, ...] = ()  # by this attempt's searches, best first


@dataclass(frozen=True)
class Caller:
    binding: Binding
    customer: Customer
    lent: Conversation | None = None  # what the turn has read already

    def policy(self) -> Policy:
        return (self.lent and self.lent.policy) or policy_versions.for_customer(self.customer)

    def order(self, number: str) -> Order:
        """Someone else's order gets the same answer as one that does not exist."""
        if order := (self.lent and self.lent.orders.get(number)) or self.customer.orders.filter(number=number).first():
            return order
        raise NotFound("order_not_found", "This customer has no such order.")

    def check_is(self, customer_id: str) -> None:
        if customer_id != self.customer.pk:
            raise NotFound("customer_not_found", "Only the verified customer can be reached.")


@dataclass(frozen=True)
class Tool:
    run: Callable[[Caller, Any], Result]
    arguments: type[Arguments]
    blast_radius: BlastRadius
    description: str
    # What the safeguards of its class need to know.
    key: Callable[[Caller, Any], str] | None = None
    rate: Rate | None = None
    switch: Switch.Kind | None = None

    @property
    def name(self) -> str:
        return self.run.__name__

    def schema(self, region: str) -> dict[str, Any]:
        """JSON Schema in which the customer's own region is the only one that can be named."""
        schema = self.arguments.model_json_schema()
        del schema["title"]
        definitions = schema.pop("$defs", {})
        for name, field in schema["properties"].items():
            field.pop("title", None)
            if field.get("default", "") is None:  # leaving it out is the way to say so
                del field["default"]
            if "$ref" in field.get("items", {}):  # not every client follows a reference
                field["items"] = _untitled(definitions[field["items"]["$ref"].rpartition("/")[2]])
            if name in ("region", "region_filter"):
                field["enum"] = [region]
        return schema


def _untitled(schema: dict[str, Any]) -> dict[str, Any]:
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)
    return schema


def failure(code: str, message: str) -> Result:
    return {"error": {"code": code, "message": message}}
