from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Known:
    """What the tools returned this turn."""

    amounts_paise: frozenset[int] = frozenset()
    order_ids: frozenset[str] = frozenset()
    days: frozenset[int] = frozenset()
    clauses: Mapping[str, str] = field(default_factory=dict)  # number to text; only those above the floor
    names: frozenset[str] = frozenset()  # what the customer may be called
