"""Fragments that show the chat behind a refund. The packet page loads them by name."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from agent.dialogue import transcripts
from agent.models import Session
from agent.turn import traces
from refunds.models import Refund
from tenants.console import ConsoleRequest, console_view


def session_of(refund: Refund) -> Session | None:
    return Session.objects.filter(origins__refund=refund).first()


@console_view()
def transcript(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    session = session_of(get_object_or_404(Refund, pk=refund_id))
    said = transcripts.messages(session) if session else []
    return render(request, "console/transcript.html", {"said": said, "session": session})


@console_view()
def trace(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    session = session_of(get_object_or_404(Refund, pk=refund_id))
    return render(request, "console/trace.html", {"steps": traces.of_session(session) if session else []})
