"""Class 1: tools that change nothing."""

from datetime import timedelta
from typing import Annotated, Literal

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from pydantic import Field

from agent.tools import claim_arguments
from agent.tools.claim_arguments import ClaimArguments
from agent.tools.spec import Arguments, BlastRadius, Caller, CustomerId, OrderId, Result, Tool
from refunds.claims import goods
from refunds.claims.kinds import Claim
from refunds.ledger import assessments
from refunds.ledger.assessments import Judgement
from refunds.models import OPEN, Order, Refund
from refunds.notices import claim_values
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants.errors import Forbidden, NotFound
from tenants.scope import current_tenant

MOST_ORDERS = 20
MOST_REFUNDS = 5
MOST_ITEMS = 20  # of each list in a check's result, which must leave a model room for its next call
MOST_PARCELS = 5
LONGEST_NAME = 60

_ITS_REFUNDS = Refund._base_manager.filter(order=OuterRef("pk"), is_rehearsal=False)
_LATEST_STATUS = Subquery(_ITS_REFUNDS.order_by("-created_at").values("status")[:1])

RegionName = Literal["IN", "US", "EU", "APAC", "ANY"]


class FindCustomer(Arguments):
    email: Annotated[str, Field(max_length=254)]


def find_customer_by_email(caller: Caller, args: FindCustomer) -> Result:
    customer = caller.customer
    if args.email.strip().lower() != customer.email:
        raise NotFound("customer_not_found", "Only the verified customer can be reached.")
    return {"customer_id": customer.pk, "tier": customer.tier, "region": customer.region}


class ListOrders(Arguments):
    customer_id: CustomerId
    since_days: Annotated[int, Field(ge=1, le=3650)] = 90


def list_orders(caller: Caller, args: ListOrders) -> Result:
    caller.check_is(args.customer_id)
    now = timezone.now()
    recent = caller.customer.orders.filter(placed_at__gte=now - timedelta(days=args.since_days))
    found = list(recent.annotate(refund_status=_LATEST_STATUS).order_by("-placed_at")[: MOST_ORDERS + 1])
    orders = [
        _described(order) | ({"refund_status": order.refund_status} if order.refund_status else {})
        for order in found[:MOST_ORDERS]
    ]
    return {"orders": orders, "has_more": len(found) > MOST_ORDERS}


class OneOrder(Arguments):
    order_id: OrderId


def get_order(caller: Caller, args: OneOrder) -> Result:
    return _described(caller.order(args.order_id))


def _described(order: Order) -> Result:
    tenant, items = current_tenant(), goods.items_of(order)
    details = {
        "items": [
            {"id": item.id, "name": str(item)[:LONGEST_NAME], "quantity": item.quantity, "paid_paise": item.paid_paise}
            for item in items[:MOST_ITEMS]
        ],
        "has_more_items": len(items) > MOST_ITEMS,
        "parcels": [str(parcel["status"]) for parcel in claim_values.parcels(order, [])[:MOST_PARCELS]],
    }
    return {
        "order_id": order.number,
        "placed_at": timezone.localtime(order.placed_at, tenant.zone).isoformat(timespec="seconds"),
        "amount_paise": order.total_paise,
        "status": order.status,
        "days_since_placed": (tenant.local_date(timezone.now()) - tenant.local_date(order.placed_at)).days,
    } | {name: value for name, value in details.items() if value}


class GetPolicy(Arguments):
    region: RegionName
    tier: Annotated[str, Field(max_length=30)]


def get_refund_policy(caller: Caller, args: GetPolicy) -> Result:
    _check_region(caller, args.region)
    if args.tier != caller.customer.tier:
        raise Forbidden("wrong_tier", f"This customer's tier is {caller.customer.tier}.")
    policy = caller.policy()
    threshold = policy.review_above_paise
    return {
        "window_days": policy.window_days,
        "duplicate_window_days": policy.duplicate_window_days,
        "requires_approval_above_inr": None if threshold is None else threshold // 100,
        "escalation_team": policy.escalation_team,
    }


class RetrieveChunks(Arguments):
    query: Annotated[str, Field(min_length=1, max_length=1000)]
    region_filter: RegionName
    time_range: documents.TimeRange = "current"
    top_k: Annotated[int, Field(ge=1, le=10)] = 3
    returns: Literal["chunks_with_metadata", "text_only"] = Field("chunks_with_metadata", alias="return")


def retrieve_refund_policy_chunks(caller: Caller, args: RetrieveChunks) -> Result:
    _check_region(caller, args.region_filter)
    found = documents.search(args.query, region=args.region_filter, time_range=args.time_range, top_k=args.top_k)
    chunks = []
    for chunk, confidence in found.matches:
        metadata = {
            "doc_id": chunk.document.doc_id,
            "version": chunk.document.version,
            "region": chunk.document.region,
            "is_current": chunk.document.superseded_at is None,
            "clause": chunk.clause,
            "confidence": round(confidence, 2),
        }
        chunks.append({"text": chunk.text} | (metadata if args.returns == "chunks_with_metadata" else {}))
    return {
        "chunks": chunks,
        "region_filter": args.region_filter,
        "time_range": args.time_range,
        "best_confidence": round(found.best_confidence, 2),
        "floor": found.floor,
        "method": found.method,
    }


def check_eligibility(caller: Caller, args: ClaimArguments) -> Result:
    order, policy = caller.order(args.order_id), caller.policy()
    claim = args.label
    subject = {"order_id": order.number, **claim_arguments.of(claim)}
    judgement = assessments.judge_request(order, policy, claim=claim)
    if any(status in OPEN for status in judgement.statuses_on_order):
        return {**subject, "eligible": False, "denial": "refund_in_progress", "max_refundable_paise": 0}
    verdict = judgement.verdict
    return {
        **subject,
        "eligible": verdict.is_eligible,
        "denial": verdict.denial and str(verdict.denial),
        "max_refundable_paise": verdict.most_paise,
        "default_amount_paise": verdict.offer_paise,
        "days_since_placed": judgement.facts.age_days,
        "window_days": verdict.window_days,
        **policy_versions.citation(policy, verdict.clause),
        **_goods(order, judgement),
    }


def _goods(order: Order, judgement: Judgement) -> Result:
    """Only what there is to tell, so an order with no items or parcels costs no tokens."""
    verdict, names = judgement.verdict, goods.names_of(order)
    items = [
        {"id": item.id, "name": names[item.id][:LONGEST_NAME], "units_left": item.units_left}
        for item in judgement.facts.items[:MOST_ITEMS]
    ]
    left_out = [{"id": item_id, "denial": str(denial)} for item_id, denial in verdict.left_out.items()]
    parcels = [
        {name: str(value) for name, value in parcel.items() if value and name != "tracking_url"}
        for parcel in claim_values.parcels(order, [])[:MOST_PARCELS]
    ]
    details = {
        "order_items": items,
        "has_more_items": len(names) > MOST_ITEMS,
        "parcels": parcels,
        "lines": [line.model_dump(mode="json") for line in verdict.lines[:MOST_ITEMS]],
        "fee_paise": verdict.fee_paise,
        "left_out": left_out[:MOST_ITEMS],
        "needs": list(map(str, verdict.needs)),
        "unknown": list(map(str, verdict.unknown)),
    }
    return {name: value for name, value in details.items() if value}


def get_refund_status(caller: Caller, args: OneOrder) -> Result:
    order = caller.order(args.order_id)
    newest = order.refunds.filter(is_rehearsal=False).order_by("-created_at")[:MOST_REFUNDS]
    return {"order_id": order.number, "refunds": [describe(refund) for refund in newest]}


def describe(refund: Refund) -> Result:
    return {
        "refund_id": refund.pk,
        "status": str(refund.status),
        **({"waiting_for": str(refund.waiting_for)} if refund.waiting_for else {}),
        "amount_paise": refund.amount_paise,
        "reason": str(refund.reason),
        "claim": Claim.of(refund).name,
        "idempotency_key": refund.idempotency_key or None,
    }


def _check_region(caller: Caller, region: str) -> None:
    if region != caller.customer.region:
        raise Forbidden("wrong_region", f"Only this customer's region, {caller.customer.region}, can be used.")


TOOLS = [
    Tool(
        find_customer_by_email,
        FindCustomer,
        BlastRadius.READ,
        "Looks up the verified customer. Use when starting a request. Do not use when you have the "
        "customer_id; go on to list_orders. Returns customer_id, tier and region.",
    ),
    Tool(
        list_orders,
        ListOrders,
        BlastRadius.READ,
        "Lists the customer's 20 newest orders within since_days. Use when you need to know which order is meant. "
        "Do not use when asked about a refund's progress; use get_refund_status. Returns order_id, "
        "placed_at, amount_paise, status, days_since_placed, items and parcels. An empty list is not a failure.",
    ),
    Tool(
        get_order,
        OneOrder,
        BlastRadius.READ,
        "Reads one order, of any age. Use when you can't see its items. Do not use when list_orders has shown "
        "them. Returns its items and parcels.",
    ),
    Tool(
        get_refund_policy,
        GetPolicy,
        BlastRadius.READ,
        "Gets the policy's figures. Use when you need the window or the review threshold. Do not use when "
        "judging one order; use check_eligibility. Returns window_days, requires_approval_above_inr and "
        "escalation_team.",
    ),
    Tool(
        retrieve_refund_policy_chunks,
        RetrieveChunks,
        BlastRadius.READ,
        "Searches the policy's text. Use when explaining a rule. Do not use when judging an order; use "
        "check_eligibility. Returns clauses with doc_id, version, region and confidence; with none, hand_off.",
    ),
    Tool(
        check_eligibility,
        ClaimArguments,
        BlastRadius.READ,
        "Judges one claim on one order, for all its items or some. Use when a refund is wanted. Do not use "
        "when asked about progress; use get_refund_status. Returns eligible, denial, max_refundable_paise, "
        "default_amount_paise, the clause, and any order_items, parcels, lines and left_out.",
    ),
    Tool(
        get_refund_status,
        OneOrder,
        BlastRadius.READ,
        "Reads an order's refunds. Use when asked where a refund is. Do not use when a new one is wanted; use "
        "check_eligibility. Returns each refund's status and amount.",
    ),
]
