"""A policy's rule for one claim. It is stored in the same keys and units as a policy's YAML file gives it."""

from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    field_validator,
    model_validator,
)
from pydantic_core import from_json, to_json

from refunds.claims.kinds import CLAIMS
from refunds.models import Policy, Refund
from refunds.models.policy import rules_on_the_customers_word


class Route(StrEnum):
    AUTOMATIC = "automatic"
    REVIEW = "review"
    PERSON = "person"
    DECLINE = "decline"
    TOO_EARLY = "too_early"  # which only the records can make it


RULE_ROUTES = [route for route in Route if route != Route.TOO_EARLY]
_NO_RULE = {"route": Route.PERSON.value}


class Pays(StrEnum):
    ORDER = "order"
    ITEMS = "items"
    ITEMS_AND_SHIPPING = "items_and_shipping"
    SHIPPING = "shipping"
    FIXED = "fixed"


NOT_BY_THE_UNIT = (Pays.SHIPPING, Pays.FIXED)


class Need(StrEnum):
    PHOTO = "photo"
    RETURN = "return"
    CANCELLATION = "cancellation"  # which the claim itself brings, and no rule asks for


Rupees = Annotated[
    Decimal,
    Field(ge=0, le=Refund.LARGEST_PAISE // 100, decimal_places=2),
    PlainSerializer(lambda rupees: int(rupees) if rupees % 1 == 0 else float(rupees), when_used="json"),
]
Days = Annotated[int, Field(strict=True, ge=0, le=3650)]
Words = Annotated[
    tuple[Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f,]{1,100}$")], ...],
    Field(max_length=100),
]


class Rule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    route: Route = Route.AUTOMATIC
    pays: Pays = Pays.ITEMS
    amount_inr: Rupees | None = None
    window_days: Days | None = None
    counted_from: Literal["order", "delivery"] = Field("order", alias="from")
    needs: tuple[Literal["photo", "return"], ...] = ()
    fee_inr: Rupees = Decimal(0)
    except_tags: Words = ()
    except_skus: Words = ()  # prefixes
    trust_up_to_inr: Annotated[Rupees | None, BeforeValidator(lambda limit: None if limit == "any" else limit)] = (
        Decimal(0)
    )
    grace_days: Days = 3
    clause: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f]{0,20}$")] | None = None

    @field_validator("route", mode="before")
    @classmethod
    def _is_a_rules_route(cls, route: object) -> object:
        if route not in RULE_ROUTES:
            raise ValueError(f"it must be one of {', '.join(RULE_ROUTES)}")
        return route

    @model_validator(mode="after")
    def _amount_goes_with_fixed(self) -> Self:
        if self.pays == Pays.FIXED and self.fixed_paise < Refund.SMALLEST_PAISE:
            raise ValueError("amount_inr must be ₹1 or more, for a rule that pays a fixed sum")
        if self.pays != Pays.FIXED and self.amount_inr is not None:
            raise ValueError("amount_inr is only for a rule that pays a fixed sum")
        return self

    @property
    def fixed_paise(self) -> int:
        return int((self.amount_inr or 0) * 100)

    @property
    def fee_paise(self) -> int:
        return int(self.fee_inr * 100)

    @property
    def trust_paise(self) -> int | None:
        """None if it has no limit of its own."""
        return None if self.trust_up_to_inr is None else int(self.trust_up_to_inr * 100)

    @property
    def terms(self) -> dict[str, Any]:
        """All that decides a case, which the clause does not."""
        return self.model_dump(exclude={"clause"})

    def stored(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        keys = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return keys | ({"trust_up_to_inr": "any"} if self.trust_up_to_inr is None else {})


def rule_for(policy: Policy, claim: str) -> Rule:
    """A claim with no rule goes to a person."""
    return _read(to_json(policy.rules.get(claim, _NO_RULE)))


@lru_cache(maxsize=1024)
def _read(stored: bytes) -> Rule:
    """The what-if asks for the same few rules for every case."""
    return Rule.model_validate(from_json(stored))


def has_rules_of_its_own(policy: Policy) -> bool:
    """False while it has only those that a policy with no rules is given."""
    given = {claim: Rule.model_validate(rule) for claim, rule in rules_on_the_customers_word().items()}
    for claim, rule in given.items():
        own = rule_for(policy, claim)
        # The same with its review turned off counts too.
        unreviewed = Rule(pays=Pays.ORDER, trust_up_to_inr=None, window_days=own.window_days)
        if own.terms != rule.terms and not (rule.route == Route.REVIEW and own.terms == unreviewed.terms):
            return True
    return False


def window_days(policy: Policy, claim: str, rule: Rule) -> int | None:
    """None is no window."""
    return policy.window_days if rule.window_days is None and CLAIMS[claim].has_window else rule.window_days
