"""The words in which the table of who may open what is written.

Each other module in this folder covers one area, as a list named `RULES`. A rule names a URL by its name or, if it
has none, by its route. Roles are spelt out here, apart from `tenants.access.staff`, so that a slip there shows.
"""

from collections.abc import Callable
from dataclasses import dataclass

FINANCE = frozenset({"finance_lead", "finance_oncall", "finance_director"})
OWNER, SUPPORT, AUDITOR = frozenset({"owner"}), frozenset({"support"}), frozenset({"auditor"})
EVERY_ROLE = FINANCE | OWNER | SUPPORT | AUDITOR


@dataclass(frozen=True)
class Rule:
    url: str
    roles: frozenset = frozenset()
    method: str = "get"  # a POST has an empty body, so it should be let in and then refused as incomplete
    args: Callable[..., dict] | None = None  # from the `World`, the URL's arguments other than the slug


class Page(Rule):
    """Under `/console/<slug>/`, for these roles of that tenant."""


class StaffApi(Rule):
    """Under `/api/v1/tenants/<slug>/`, for these roles of that tenant."""


class MerchantApi(Rule):
    """For an API key, and no member of staff."""


class CustomerApi(Rule):
    """For a customer's token, and no member of staff."""


class SignedIn(Rule):
    """For anyone who is signed in, whatever their tenant."""


class Public(Rule):
    """Needs no sign-in. Any guard that it has, such as a signature, is tested with the feature."""


class Operator(Rule):
    """Django admin: every route that starts with `url`."""
