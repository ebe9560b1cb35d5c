"""Checks the audit chain for its page, a stretch at a time: a long one is too much for one request."""

from typing import Any

from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render

from tenants import audit
from tenants.access.staff import Permission
from tenants.audit import exports as audit_exports
from tenants.console import ConsoleRequest, console_view
from tenants.errors import Refused
from tenants.models import AuditEvent
from tenants.scope import current_tenant

AT_A_GLANCE = 500
A_STRETCH = 20_000
BOOKMARK_LIFE_S = 600


@console_view(Permission.READ_AUDIT)
def check(request: ConsoleRequest) -> HttpResponse:
    """The latest events. With `?whole`, all of them: each answer asks for the next stretch."""
    context: dict[str, Any] = {"public_key": audit_exports.public_key()}
    try:
        context |= _go_on(request.GET["whole"]) if "whole" in request.GET else _glance()
    except audit.BrokenChain as error:
        context["fault"] = str(error)
    return render(request, "console/chain.html", context)


def _glance() -> dict[str, Any]:
    head, last_seq = audit.ends(current_tenant())
    if last_seq <= AT_A_GLANCE:
        return {"head": audit.verify(current_tenant())}
    _verify(_link(head, last_seq - AT_A_GLANCE), head, last_seq)
    return {"head": head, "only_latest": AT_A_GLANCE}


def _go_on(bookmark: str) -> dict[str, Any]:
    head, last_seq = audit.ends(current_tenant())
    signer = signing.TimestampSigner(salt=f"verified:{head.chain}")  # so that no address can skip a stretch
    try:
        after = audit.Head(head.chain, *signer.unsign_object(bookmark, max_age=BOOKMARK_LIFE_S)) if bookmark else None
    except signing.BadSignature:
        raise Refused("check_expired", "This check was interrupted. Reload the page, and start it again.") from None
    if (seq := (after.seq if after else 0) + A_STRETCH) >= head.seq:
        _verify(after, head, last_seq)
        return {"head": head}
    _verify(after, reached := _link(head, seq), seq)
    return {"head": head, "reached": seq, "bookmark": signer.sign_object([seq, reached.hash])}


def _link(head: audit.Head, seq: int) -> audit.Head:
    if event := AuditEvent.objects.filter(seq=seq).first():
        return audit.Head(head.chain, seq, event.hash)
    raise audit.BrokenChain(f"Event {seq} of {head.chain} is missing.")


def _verify(after: audit.Head | None, to: audit.Head, last_seq: int) -> None:
    events = AuditEvent.objects.filter(seq__gt=after.seq if after else 0, seq__lte=last_seq).order_by("seq")
    audit.verify_entries(map(audit.entry, events), to, after=after)
