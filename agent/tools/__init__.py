"""The tools. The agent's MCP client and any outside one both end at `call`."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, connection

from agent.dialogue.conversation import Conversation
from agent.tools import reads, safeguards, writes
from agent.tools.spec import Binding, Caller, Result, Tool, failure
from refunds.models import Customer
from tenants.errors import NotFound, RateLimited, Refused
from tenants.jobs.leases import LeaseLost
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

__all__ = ["TOOLS", "Binding", "Caller", "Result", "Tool", "acting_for", "call", "failure", "lending"]

logger = logging.getLogger(__name__)

TOOLS = {tool.name: safeguards.check_equipped(tool) for tool in [*reads.TOOLS, *writes.TOOLS]}


_lent: dict[tuple[int | None, str], Conversation] = {}  # by turn and lease


@contextmanager
def lending(conversation: Conversation, binding: Binding) -> Iterator[None]:
    """Spare tools in this process from reading again the customer, orders and policy that the turn has read."""
    conversation.session.customer.tenant = current_tenant()
    _lent[binding.turn_id, binding.lease] = conversation
    try:
        yield
    finally:
        del _lent[binding.turn_id, binding.lease]


@contextmanager
def acting_for(binding: Binding) -> Iterator[Caller]:
    conversation = _lent.get((binding.turn_id, binding.lease))
    customer = conversation.session.customer if conversation else _customer_of(binding)
    with tenant_scope(customer.tenant):
        yield Caller(binding, customer, conversation)


def _customer_of(binding: Binding) -> Customer:
    with tenant_scope(Tenant(pk=binding.tenant_id)):
        customer = Customer.objects.select_related("tenant").get(pk=binding.customer_id)
    if customer.erased_at:  # an outside host holds no lease that an erasure could take away
        raise NotFound("customer_erased", "This customer has been erased.")
    return customer


def call(binding: Binding, name: str, arguments: Mapping[str, Any]) -> Result:
    """Never raises: a failure is a result too."""
    if name not in TOOLS:
        return failure("unknown_tool", "There is no such tool.")
    try:
        with acting_for(binding) as caller:
            return safeguards.run(TOOLS[name], caller, arguments)
    except RateLimited as refusal:
        return {
            "error": {
                "code": refusal.code,
                "message": refusal.message,
                "retry_after_s": refusal.retry_after_s,
            }
        }
    except Refused as refusal:
        return failure(refusal.code, refusal.message)
    except LeaseLost:
        return failure("lease_lost", "Another worker has taken this turn over.")
    except DatabaseError:
        logger.exception("%s could not reach the database.", name)
        connection.close()  # without a pool a thread keeps its connection, so a broken one must be dropped
        return failure("unavailable", "The records could not be reached. Try again.")
    except Exception:
        logger.exception("%s failed.", name)
        return failure("internal_error", "The tool failed.")
