"""The owner's pages for webhook endpoints and Slack."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from integrations.models import Delivery, Endpoint
from integrations.webhooks import endpoints
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.console.paging import long_page_of
from tenants.errors import Refused


class WebhookForm(forms.Form):
    url = forms.CharField(label="Address", help_text="Public, and starting with https://. It gets every event.")


class SlackForm(forms.Form):
    slack_url = forms.CharField(
        label="Incoming webhook",
        help_text="Make one in Slack, for the channel that should get alerts.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@console_view(Permission.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: ConsoleRequest) -> HttpResponse:
    webhook = WebhookForm(request.POST if "url" in request.POST else None)
    slack = SlackForm(request.POST if "slack_url" in request.POST else None)
    try:
        if webhook.is_valid():
            return _show(request, *endpoints.add_webhook(webhook.cleaned_data["url"], actor=request.staff.email))
        if slack.is_valid():
            endpoint = endpoints.add_slack(slack.cleaned_data["slack_url"], actor=request.staff.email)
            return _back_to(request, endpoint, "It is added. Send a test to see that it works.")
    except Refused as refusal:
        form = webhook if webhook.is_bound else slack
        form.add_error(next(iter(form.fields)), refusal.message)
    context = {"endpoints": Endpoint.objects.all(), "webhook_form": webhook, "slack_form": slack}
    return render(request, "integrations/webhooks.html", context, status=400 if request.method == "POST" else 200)


@console_view(Permission.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: ConsoleRequest, endpoint_id: str) -> HttpResponse:
    endpoint, actor = get_object_or_404(Endpoint, pk=endpoint_id), request.staff.email
    if request.method != "POST":
        return _show(request, endpoint)
    match request.POST.get("action"):
        case "test":
            endpoints.send_test(endpoint)
            return _back_to(request, endpoint, "A test event is queued. The log shows how it goes.")
        case "replay":
            endpoints.replay(endpoint, request.POST.get("delivery_id", ""), actor=actor)
            return _back_to(request, endpoint, "The event is queued again.")
        case "rotate":
            secret = endpoints.rotate_secret(endpoint, actor=actor)
            return _show(request, Endpoint.objects.get(pk=endpoint_id), secret)
        case "retire":
            endpoints.retire_former_secret(endpoint, actor=actor)
            return _back_to(request, endpoint, "Only the new secret signs now.")
        case "turn_off":
            endpoints.turn_off(endpoint, actor=actor)
            return _back_to(request, endpoint, "It is off. Its events wait until you turn it on.")
        case "turn_on":
            endpoints.turn_on(endpoint, actor=actor)
            return _back_to(request, endpoint, "It is on, and any events that waited are queued.")
        case "remove":
            endpoints.remove(endpoint, actor=actor)
            return go_to(request, reverse("integrations:webhooks", args=[request.staff.tenant.slug]), "It is removed.")
    raise Refused("invalid", "The form was incomplete. Reload the page, and try again.")


def _show(request: ConsoleRequest, endpoint: Endpoint, new_secret: str = "") -> HttpResponse:
    page = long_page_of(request, endpoint.deliveries.order_by("-created_at"))
    is_sending = any(each.status == Delivery.Status.QUEUED and not each.last_tried_at for each in page)
    context = {"endpoint": endpoint, "new_secret": new_secret, "page": page, "is_sending": is_sending}
    return render(request, "integrations/endpoint.html", context)


def _back_to(request: ConsoleRequest, endpoint: Endpoint, message: str) -> HttpResponse:
    return go_to(request, reverse("integrations:endpoint", args=[request.staff.tenant.slug, endpoint.pk]), message)
