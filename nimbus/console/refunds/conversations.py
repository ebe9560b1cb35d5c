"""Fragments that show a chat. The pages of packets, refunds and orders load them by name."""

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
    return _transcript(request, session_of(get_object_or_404(Refund, pk=refund_id)))


@console_view()
def chat(request: ConsoleRequest, session_id: str) -> HttpResponse:
    return _transcript(request, get_object_or_404(Session, pk=session_id))


def _transcript(request: ConsoleRequest, session: Session | None) -> HttpResponse:
    said = transcripts.messages(session) if session else []
    return render(request, "console/transcript.html", {"said": said, "session": session})


@console_view()
def trace(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    session = session_of(get_object_or_404(Refund, pk=refund_id))
    return render(request, "console/trace.html", {"steps": traces.of_session(session) if session else []})
