"""The routes by which a customer gives a refund what it waits for."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import parsers, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from agent.chat import attachments, limits, pictures
from agent.chat.api import CustomerView
from approvals.waits import customers
from refunds.api.refunds import RefundSerializer
from refunds.finance import payout_details
from refunds.models import Photo
from tenants.api.fields import ShopIdField, TextField
from tenants.errors import Refused


class Attachments(CustomerView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Add a photo",
        description="JPEG, PNG or WebP, up to 15 MB and 60 megapixels. A refund can have five.",
        tags=["customer"],
        request={
            "multipart/form-data": {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
        },
        responses={201: inline_serializer("Attachment", {"id": serializers.CharField()})},
    )
    def post(self, request: Request, session_id: str) -> Response:
        session = self.conversation()
        limits.CUSTOMER_PHOTOS.spend(self.customer.pk)
        is_a_form = request.content_type.startswith("multipart/form-data")
        if not is_a_form or len(files := request.FILES.getlist("file")) != 1:
            raise Refused("invalid", "Send one picture as multipart/form-data, in the field `file`.")
        with translation.override(self.customer.language):
            jpeg = pictures.reencode(files[0])
            self.bearer.begin_writing_in(session)
            return Response({"id": attachments.add(session, jpeg).photo_id}, status.HTTP_201_CREATED)


class Attachment(CustomerView):
    @extend_schema(summary="Get a photo", tags=["customer"], responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, session_id: str, photo_id: str) -> HttpResponse:
        photo = get_object_or_404(Photo, pk=photo_id, conversation_id=self.conversation().pk)
        return HttpResponse(bytes(photo.jpeg), content_type="image/jpeg")


class PayoutDetailsInput(serializers.Serializer):
    refund_id = ShopIdField()
    upi_id = TextField(max_length=320, required=False, allow_blank=True)
    account_number = TextField(max_length=40, required=False, allow_blank=True)
    ifsc = TextField(max_length=20, required=False, allow_blank=True)
    name = TextField(max_length=200, required=False, allow_blank=True, help_text="The account holder's.")


class PayoutDetails(CustomerView):
    @extend_schema(
        summary="Say where a cash refund is to be sent",
        description="Give `upi_id`, or else the other three. They can be changed until the refund is in a batch.",
        tags=["customer"],
        request=PayoutDetailsInput,
        responses=RefundSerializer,
    )
    def post(self, request: Request, session_id: str) -> Response:
        session, data = self.conversation(), self.read(PayoutDetailsInput, request.data)
        refund = get_object_or_404(session.customer.refunds.all(), pk=data.pop("refund_id"))
        limits.CUSTOMER_PAYOUT_DETAILS.spend(self.customer.pk)
        with translation.override(self.customer.language):
            destination = payout_details.read(**data)
            return Response(RefundSerializer(customers.give_payout_details(refund, destination)).data)
