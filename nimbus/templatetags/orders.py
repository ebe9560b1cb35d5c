from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from refunds.claims.kinds import Claim
from refunds.models import Refund

register = template.Library()


@register.simple_tag(takes_context=True)
def order_url(context: template.Context, number: str) -> str:
    """A number is any text, and a browser would rewrite one such as `A/../7` in a path."""
    return f"{reverse('console:order', args=[context['slug']])}?{urlencode({'number': number})}"


@register.simple_tag(takes_context=True)
def order_link(context: template.Context, number: str) -> str:
    return format_html('<a class="order-link" href="{}">{}</a>', order_url(context, number), number) if number else ""


@register.filter
def claim_label(refund: Refund) -> str:
    return Claim.of(refund).kind.label
