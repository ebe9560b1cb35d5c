"""The routes that need no token: how the widget looks, questions about the policy, and signing in by email."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import translation
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import authentication, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from agent.chat import guests, pictures, widget
from agent.chat.cors import CrossOriginView
from agent.dialogue import languages
from agent.models import Message, WidgetSettings
from refunds.models import Region
from tenants.api.fields import ShopIdField, TextField
from tenants.models import Tenant
from tenants.scope import current_tenant


class Anyone(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, None]:
        return None, None


class GuestView(CrossOriginView):
    authentication_classes = [Anyone]

    def tenant_of(self, request: Request) -> Tenant:
        return get_object_or_404(Tenant, slug=self.kwargs["slug"])

    @property
    def visitor(self) -> str:
        return str(self.request.META.get("REMOTE_ADDR"))


class LanguageInput(serializers.Serializer):
    language = TextField(default="en", max_length=40, help_text="A language tag. An unknown one gets English.")

    def validate_language(self, tag: str) -> str:
        return languages.nearest(tag)


class WidgetSerializer(serializers.Serializer):
    name = serializers.CharField()
    colour = serializers.CharField()
    text_colour = serializers.CharField()
    guests_may_sign_in = serializers.BooleanField()
    longest_message = serializers.IntegerField(help_text="In characters.")
    largest_photo = serializers.IntegerField(help_text="In bytes.")
    language = serializers.CharField()
    words = serializers.DictField(child=serializers.CharField(), help_text="The widget's labels, by name.")


def _route(summary: str, **schema: Any) -> Any:
    return extend_schema(summary=summary, tags=["guest"], auth=[], **schema)


class Widget(GuestView):
    @_route("Get the widget's look and words", parameters=[LanguageInput], responses=WidgetSerializer)
    def get(self, request: Request, slug: str) -> Response:
        language, look = self.read(LanguageInput, request.query_params)["language"], WidgetSettings.current()
        with translation.override(language):
            words = widget.words()
        described = {
            "name": current_tenant().name,
            "colour": look.colour,
            "text_colour": look.text_colour,
            "guests_may_sign_in": guests.may_sign_in(),
            "longest_message": Message.LONGEST_TEXT,
            "largest_photo": pictures.LARGEST_BYTES,
            "language": language,
            "words": words,
        }
        return Response(WidgetSerializer(described).data)


class QuestionInput(LanguageInput):
    text = TextField(allow_blank=True, help_text=f"From 1 to {Message.LONGEST_TEXT:,} characters.")
    region = serializers.ChoiceField(
        [region for region in Region.values if region != Region.ANY],
        default=Region.IN.value,
        help_text="Whose policy to quote.",
    )


class AnswerSerializer(serializers.Serializer):
    question = serializers.CharField(help_text="The text, with any card details masked.")
    reply = serializers.CharField()
    language = serializers.CharField()
    needs_identity = serializers.BooleanField(help_text="Send the question again in a conversation, with a token.")


class Questions(GuestView):
    @_route("Ask about the policy; the text is not stored", request=QuestionInput, responses=AnswerSerializer)
    def post(self, request: Request, slug: str) -> Response:
        answer = guests.answer(**self.read(QuestionInput, request.data), visitor=self.visitor)
        return Response(AnswerSerializer(answer).data)


class AddressInput(LanguageInput):
    email = serializers.EmailField(max_length=254)

    def validate_email(self, email: str) -> str:
        return email.lower()


class Codes(GuestView):
    @_route(
        "Email a one-time code to any address",
        request=AddressInput,
        responses={202: inline_serializer("CodeSent", {"id": serializers.CharField()})},
    )
    def post(self, request: Request, slug: str) -> Response:
        data = self.read(AddressInput, request.data)
        with translation.override(data["language"]):
            claim = guests.send_code(data["email"], visitor=self.visitor)
        return Response({"id": claim.pk}, status.HTTP_202_ACCEPTED)


class CodeInput(AddressInput):
    id = ShopIdField(help_text="From the request that sent the code.")
    code = TextField(max_length=40)


class Tokens(GuestView):
    @_route(
        "Exchange a code for a customer's token",
        request=CodeInput,
        responses={201: inline_serializer("GuestToken", {"token": serializers.CharField()})},
    )
    def post(self, request: Request, slug: str) -> Response:
        data = self.read(CodeInput, request.data)
        with translation.override(data["language"]):
            token = guests.redeem(data["id"], email=data["email"], code=data["code"])
        return Response({"token": token}, status.HTTP_201_CREATED)
