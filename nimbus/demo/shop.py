"""A sample shop that embeds the widget as a merchant would. Anyone can be anyone here, so it is for the demo only."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agent import planners
from agent.chat import identity
from nimbus.demo import install, loom
from refunds.models import Order
from tenants.models import Email, Role, Tenant, User
from tenants.scope import current_tenant, tenant_scope

SLUG = "nimbuspay"
EMAILS_SHOWN = 4


@dataclass(frozen=True)
class Shopper:
    name: str
    outcome: str
    story: str
    messages: tuple[tuple[str, str], ...]  # language and text
    slug: str = SLUG

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def email(self) -> str:
        return f"{self.key}@example.com"


SHOPPERS = [
    Shopper(
        "Priya",
        "Refunded at once",
        "Her ₹6,400 order came late. It is inside the 21-day window, so she confirms and is paid.",
        (
            ("en", "My order 448100 arrived very late. I'd like a refund."),
            ("hi-Latn", "Mera order bahut late aaya, paise wapas chahiye"),
            ("ta", "என் ஆர்டர் தாமதமாக வந்தது, பணத்தைத் திருப்பித் தாருங்கள்"),
        ),
    ),
    Shopper(
        "Karthik",
        "Declined, with the clause",
        "He asks after 25 days. He is given the dates, the rule and a way to appeal to a person.",
        (("en", "Order 339182 was delayed, please refund it."), ("hi", "मेरा ऑर्डर देर से आया, मुझे रिफंड चाहिए")),
    ),
    Shopper(
        "Suresh",
        "Waits for finance",
        "He wants ₹4,27,000 back. Anything above ₹50,000 waits for you to decide in the console.",
        (("en", "I was charged twice for order 882741. Please refund all ₹4,27,000."), ("en", "Where is my refund?")),
    ),
    Shopper(
        "Ananya",
        "Judged clause by clause",
        "She shops at Loom, for clothes. A late parcel gets its shipping back, and a lost one everything.",
        (
            ("en", "Order 5001 arrived late."),
            ("en", "The shirt in order 5002 is torn. I want a refund."),
            ("en", "I want to cancel my order 5003."),
            ("en", "Order 5004 never arrived. Please refund it."),
            ("en", "I want a refund for order 5005."),
        ),
        slug=loom.SLUG,
    ),
]
GUEST_MESSAGES = (
    ("en", "How many days do I have to ask for a refund?"),
    ("en", "My order came late. Refund it, please."),
)


def shop_view(view: Callable[[HttpRequest, Shopper | None], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """`?as=priya` stands in for the shop's own sign-in."""

    @require_safe
    @never_cache
    @wraps(view)
    def in_the_demo(request: HttpRequest) -> HttpResponse:
        if not settings.NIMBUS_DEMO:
            raise Http404
        shopper = next((shopper for shopper in _shoppers() if shopper.key == request.GET.get("as")), None)
        with tenant_scope(get_object_or_404(Tenant, slug=shopper.slug if shopper else SLUG)):
            return view(request, shopper)

    return in_the_demo


@shop_view
def storefront(request: HttpRequest, shopper: Shopper | None) -> HttpResponse:
    context = {
        "slug": current_tenant().slug,
        "shop_name": current_tenant().name,
        "shoppers": _shoppers(),
        "shopper": shopper,
        "suggestions": shopper.messages if shopper else GUEST_MESSAGES,
        "orders": Order.objects.filter(customer__email=shopper.email).order_by("-placed_at")[:5] if shopper else [],
        "emails": _emails(shopper),
        "uses_claude": planners.uses_claude(),
    }
    return render(request, "demo/shop.html", context)


@shop_view
def token(request: HttpRequest, shopper: Shopper | None) -> HttpResponse:
    return JsonResponse({"token": identity.sign(shopper.email) if shopper else None})


@shop_view
def mail(request: HttpRequest, shopper: Shopper | None) -> HttpResponse:
    return render(request, "demo/mail.html", {"emails": _emails(shopper)})


def _shoppers() -> list[Shopper]:
    """Somebody's own tenant may have a slug that the demo wanted, and nobody may pose as its customer."""
    owners = {install.login_email(shopper.slug, Role.OWNER) for shopper in SHOPPERS}
    hired = set(User.objects.filter(email__in=owners).values_list("email", flat=True))
    return [shopper for shopper in SHOPPERS if install.login_email(shopper.slug, Role.OWNER) in hired]


def _emails(shopper: Shopper | None) -> QuerySet[Email]:
    emails = Email.objects.filter(to=shopper.email) if shopper else Email.objects.filter(key__startswith="signin_")
    return emails.order_by("-created_at")[:EMAILS_SHOWN]
