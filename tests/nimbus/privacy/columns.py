"""Every column that can hold free text or JSON, sorted by whether a customer's name, address or words may be in it."""

# Erased by the `privacy.py` of its package. The story in `test_erasure.py` must put something of the customer's there.
PERSONAL = {
    "agent.Message": "text client_id",
    "agent.Step": "data",
    "approvals.Decision": "note customer_reason",
    "approvals.Note": "text",
    "refunds.Customer": "email name",
    "refunds.Dispute": "note",
    "refunds.Leg": "failure",
    "refunds.Notice": "values",
    "refunds.Order": "items shipments",
    "refunds.Refund": "rationale",
    "refunds.Settlement": "note",
    "refunds.Upload": "file_name preview",
    "refunds.UploadPiece": "content",
    "refunds.UploadRemark": "message",
    "tenants.Email": "to body",
    "tenants.WorkItem": "summary",
}

# Erased as well, though the story leaves nothing in them that a scan could recognise.
ERASED_TO_BE_SAFE = {
    "agent.Message": "choices",
    "agent.Session": "scratchpad wish",
    "agent.SignInCode": "digest",
    "refunds.Refund": "problem",
    "refunds.Upload": "problem",
    "tenants.Email": "subject sealed",
    "tenants.Switch": "reason",
    "tenants.SwitchReason": "text",
    "tenants.WorkItem": "details",
}

# Ids, figures, hashes, codes, staff's addresses and the tenant's own settings.
NOT_PERSONAL = {
    "agent.LastModelCall": "key_digest problem",
    "agent.Message": "author",
    "agent.Takeover": "staff_email",
    "agent.Turn": "planner",
    "agent.WidgetSettings": "origins colour",
    "approvals.Revision": "contents",
    "refunds.Assessment": "facts denial clause",
    "refunds.Chunk": "clause heading text vector",
    "refunds.Customer": "tier language erased_digest",
    "refunds.Difference": "order_number payment_reference gateway_refund_id",
    "refunds.Dispute": "reference",
    "refunds.Draft": "tier figures doc_id markdown base_figures base_policy_ids edited_by proposed_by closed_by",
    "refunds.GatewayChargeback": "reference payment_reference payment_alias",
    "refunds.GatewayRefund": "gateway_refund_id payment_reference payment_alias leg_reference",
    "refunds.HeldPart": "key",
    "refunds.Leg": "gateway_refund_id bank_reference",
    "refunds.Notice": "key template",
    "refunds.Order": "number status shop_id shop_payment_id invoice_number",
    "refunds.Payment": "reference gateway_currency earlier_totals",
    "refunds.Policy": "tier escalation_team window_clause duplicate_clause balance_clause chargeback_clause rules",
    "refunds.PolicyDocument": "doc_id version title markdown",
    "refunds.Reconciliation": "asked_by problem",
    "refunds.Refund": "raised_by idempotency_key released_by claim claimed_items lines",
    "refunds.SandboxPayout": "key reference payment_reference order_number status",
    "refunds.Settlement": "leg_ids bank_reference recorded_by decided_by",
    "refunds.Upload": "sha256 actor options problem_code layout counts",
    "tenants.ApiKey": "prefix hashed_key name permissions",
    "tenants.AuditEvent": "action actor order_number data hash",
    "tenants.AuditHead": "hash",
    "tenants.ControlsProposal": "before after proposed_by",
    "tenants.Credential": "scope ciphertext",
    "tenants.Email": "key customer_id order_number",
    "tenants.IdempotencyRecord": "key result",
    "tenants.Invitation": "email roles token_sha256",
    "tenants.ModelPrice": "model",
    "tenants.Platform": "alert_email",
    "tenants.RateWindow": "key",
    "tenants.Switch": "set_by",
    "tenants.Tenant": "slug name time_zone staffed_days",
    "tenants.TrafficClass": "model",
    "tenants.User": "password email",
    "tenants.WorkItem": "subject_id customer_id order_number closed_by",
}


def named(table):
    return {f"{model}.{field}" for model, fields in table.items() for field in fields.split()}
