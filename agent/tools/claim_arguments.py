"""How `check_eligibility` and `issue_refund` name a claim."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from agent.phases import Call
from agent.tools.spec import Arguments, OrderId
from refunds.claims.kinds import CLAIMS, MEANT_BY, Claim

TOOLS_WITH_A_CLAIM = ("check_eligibility", "issue_refund")
MOST_ITEMS = 1000

ReasonName = Literal["delay", "duplicate", "courtesy"]
ClaimName = Literal[*CLAIMS]  # type: ignore[valid-type]


class Units(Arguments):
    id: Annotated[str, Field(min_length=1, max_length=100)]
    quantity: Annotated[int, Field(ge=1)]


class ClaimArguments(Arguments):
    order_id: OrderId
    claim: ClaimName | SkipJsonSchema[None] = None
    items: Annotated[list[Units], Field(max_length=MOST_ITEMS)] | SkipJsonSchema[None] = Field(
        None, description="All, if left out."
    )
    reason: ReasonName | SkipJsonSchema[None] = Field(None, description="Only in place of claim.")

    @model_validator(mode="after")
    def _names_one_claim(self) -> Self:
        if not (self.claim or self.reason):
            raise ValueError("give a claim, or else a reason")
        if self.claim and self.reason and (its_own := CLAIMS[self.claim].reason) != self.reason:
            raise ValueError(f"the claim {self.claim} has the reason {its_own}, not {self.reason}")
        if len({units.id for units in self.items or ()}) < len(self.items or ()):
            raise ValueError("an item is listed twice")
        return self

    @property
    def label(self) -> Claim:
        """What the caller says is claimed."""
        return Claim(
            self.claim or MEANT_BY[self.reason or ""], {units.id: units.quantity for units in self.items or ()}
        )


def of(claim: Claim) -> dict[str, Any]:
    """The arguments that name a claim."""
    items = [{"id": item_id, "quantity": units} for item_id, units in claim.items.items()]
    return {"claim": claim.name, "reason": str(claim.kind.reason), **({"items": items} if items else {})}


def filled_in(call: Call) -> Call:
    """The call as the contracts compare it, so that two ways of naming one claim are the same."""
    given = {name: value for name, value in call.args.items() if value is not None}
    name = given.get("claim", MEANT_BY.get(str(given.get("reason"))))
    if call.tool not in TOOLS_WITH_A_CLAIM or not isinstance(name, str) or name not in CLAIMS:
        return call
    items = given.get("items", [])
    if isinstance(items, list) and all(isinstance(units, dict) for units in items):
        items = sorted(items, key=lambda units: str(units.get("id")))
    reason = given.get("reason", str(CLAIMS[name].reason))
    return Call(call.tool, {**call.args, "claim": name, "reason": reason, "items": items})
