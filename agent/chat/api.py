"""The routes for a customer's browser."""

import time
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import authentication, exceptions, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from agent.chat import identity, limits, polling, ratings
from agent.chat.cors import SEEN, CrossOriginView
from agent.chat.serializers import ConversationSerializer
from agent.dialogue import awaited, transcripts
from agent.inbox import handoffs
from agent.models import Message, Session, WidgetSettings
from agent.turn import cards, turns
from refunds import notices
from refunds.api.refunds import RefundSerializer
from refunds.models import Customer, Refund
from tenants.api.base import credential
from tenants.api.fields import ShopIdField, TextField, TrueOrFalseField
from tenants.errors import Conflict
from tenants.models import Tenant


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, identity.Bearer] | None:
        if (token := credential(request, "Bearer")) is None:
            return None
        try:
            return None, identity.bearer_of(token)
        except identity.BadToken as error:
            raise exceptions.AuthenticationFailed(str(error), code=error.code) from None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "customerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"}


class CustomerView(CrossOriginView):
    authentication_classes = [TokenAuthentication]
    bearer: identity.Bearer
    customer: Customer

    def tenant_of(self, request: Request) -> Tenant:
        assert isinstance(request.auth, identity.Bearer)
        self.bearer, self.customer = request.auth, request.auth.customer
        return self.customer.tenant

    def widget_settings(self) -> WidgetSettings:
        return WidgetSettings(origins=self.bearer.origins)

    def conversation(self) -> Session:
        return get_object_or_404(self.bearer.conversations(), pk=self.kwargs["session_id"])


_PRESENTER = ConversationSerializer()  # shared, since building its fields costs more than filling them


def _present(session: Session, version: polling.Version | None = None, *, is_read: bool = True) -> dict[str, Any]:
    version = version or polling.of(session.pk, session.customer_id, session.tenant_id, is_read=is_read)
    if version.has_unshown_notices:
        transcripts.append_pending_notices(session)
    messages = [] if version.is_empty else list(session.messages.exclude(text="").select_related("delivery"))
    if cards_shown := [message for message in messages if message.proposal_id]:
        prefetch_related_objects(cards_shown, Prefetch("proposal", Refund.objects.select_related("order")))
    if is_read:
        handoffs.mark_read(messages)
    conversation = {
        "id": session.pk,
        "busy": version.is_busy,
        "with_person": version.is_with_person,
        "language": session.customer.language,
        "messages": messages,
        "payout_details": awaited.taking_payout_details(session) if version.has_unfinished_refunds else [],
        "may_be_rated": ratings.may_be_rated(session, version, messages),
        "rating": ratings.of_latest_visit(session, messages),
        "version": version.tag,
    }
    return _PRESENTER.to_representation(conversation)


class ConversationInput(serializers.Serializer):
    resume = TrueOrFalseField(default=False, help_text="Return the customer's latest chat, with 200, if they have one.")
    refund_id = ShopIdField(required=False, help_text="With `resume`, prefer the chat in which this was asked for.")


class Conversations(CustomerView):
    @extend_schema(
        summary="Start a conversation",
        tags=["customer"],
        request=ConversationInput,
        responses={200: ConversationSerializer, 201: ConversationSerializer},
    )
    def post(self, request: Request) -> Response:
        asked, session = self.read(ConversationInput, request.data), None
        if asked["resume"]:
            chats = self.bearer.conversations().filter(channel=Session.Channel.CHAT).order_by("created_at")
            its_own = chats.filter(origins__refund=asked["refund_id"]).last() if "refund_id" in asked else None
            session = its_own or chats.last()
        answer = status.HTTP_200_OK if session else status.HTTP_201_CREATED
        if session is None:
            limits.CUSTOMER_CONVERSATIONS.spend(self.customer.pk)
            session = Session.objects.create(customer=self.customer)
        version = polling.of(session.pk, session.customer_id, session.tenant_id, is_read=True)
        has_adopted = version.has_unfinished_refunds and awaited.adopt(session)
        return Response(_present(session, None if has_adopted else version), answer)


class Conversation(CustomerView):
    @extend_schema(
        summary="Read a conversation",
        description="Replies from staff count as read once they are fetched. One left unread is sent by email.",
        tags=["customer"],
        parameters=[
            OpenApiParameter("peek", bool, description="With `true`, nothing counts as read."),
            OpenApiParameter(SEEN, str, "header", description="A `version`. If it is still current, you get a 204."),
        ],
        responses={200: ConversationSerializer, 204: None},
    )
    def get(self, request: Request, session_id: str) -> Response:
        is_read = request.query_params.get("peek") != "true"
        version = polling.of(session_id, self.customer.pk, self.customer.tenant_id, is_read=is_read)
        if request.headers.get(SEEN) == version.tag:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(_present(self.conversation(), version, is_read=is_read))


class Events(CustomerView):
    LONGEST_S = 1800  # after which the token, which may have been revoked, must be shown again

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Whatever was asked for, a refusal is JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        summary="Follow a conversation",
        description="Server-sent events: one on connecting, and one for each change. Each `data` is JSON with the new "
        "`version`, and `busy`. The stream ends when the token does, or after half an hour. Then connect again.",
        tags=["customer"],
        responses={(200, "text/event-stream"): str},
    )
    def get(self, request: Request, session_id: str) -> HttpResponse:
        ids = session_id, self.customer.pk, self.customer.tenant_id
        version, ends_s = polling.of(*ids, is_read=True), min(self.bearer.expires_s, time.time() + self.LONGEST_S)
        if hold := request.META.get("asgi.scope", {}).get(polling.HOLD):
            hold(polling.Subscription(*ids, version, ends_s))
        headers = {"Cache-Control": "no-transform", "X-Accel-Buffering": "no"}  # or a proxy may hold events back
        return HttpResponse(polling.event(version), "text/event-stream", headers=headers)


class MessageInput(serializers.Serializer):
    text = TextField(allow_blank=True, help_text=f"From 1 to {Message.LONGEST_TEXT:,} characters.")
    client_id = ShopIdField(default="", help_text="A resend with the same one is the same message.")


class Messages(CustomerView):
    @extend_schema(
        summary="Send a message",
        tags=["customer"],
        request=MessageInput,
        responses={202: inline_serializer("Accepted", {"id": serializers.IntegerField()})},
    )
    def post(self, request: Request, session_id: str) -> Response:
        session, data = self.conversation(), self.read(MessageInput, request.data)
        limits.CUSTOMER_MESSAGES.spend(self.customer.pk)
        limits.TENANT_MESSAGES.spend()
        self.bearer.begin_writing_in(session)
        message = turns.receive(session, data["text"], client_id=data["client_id"])
        return Response({"id": message.pk}, status.HTTP_202_ACCEPTED)


class ConfirmationInput(serializers.Serializer):
    refund_id = ShopIdField()
    accept = TrueOrFalseField()


class Confirmations(CustomerView):
    @extend_schema(
        summary="Accept or turn down a proposal",
        tags=["customer"],
        request=ConfirmationInput,
        responses=RefundSerializer,
    )
    def post(self, request: Request, session_id: str) -> Response:
        session, data = self.conversation(), self.read(ConfirmationInput, request.data)
        refund = cards.answer_proposal(session, data["refund_id"], accept=data["accept"])
        if data["accept"] and not refund.confirmed_at:
            with translation.override(self.customer.language):
                raise Conflict("proposal_closed", notices.status_text(refund))
        return Response(RefundSerializer(refund).data)


class RatingInput(serializers.Serializer):
    rating = serializers.ChoiceField(Session.Rating.choices)


class Rating(CustomerView):
    @extend_schema(
        summary="Rate a finished conversation",
        description="It replaces any earlier rating. Unless the conversation `may_be_rated`, the answer is a 409.",
        tags=["customer"],
        request=RatingInput,
        responses={204: None},
    )
    def post(self, request: Request, session_id: str) -> Response:
        session, data = self.conversation(), self.read(RatingInput, request.data)
        limits.CUSTOMER_RATINGS.spend(self.customer.pk)
        ratings.rate(session, data["rating"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class SignOut(CustomerView):
    @extend_schema(summary="Revoke a guest's token", tags=["customer"], request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        identity.sign_out(self.bearer)
        return Response(status=status.HTTP_204_NO_CONTENT)
