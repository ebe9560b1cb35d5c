"""What console pages share: sign-in and scope, redirects, paging and form fields."""

from tenants.console.paging import PAGE_SIZE, page_of
from tenants.console.views import ConsoleRequest, View, ask_to_sign_in, console_view, go_to, interrupt, is_htmx

__all__ = [
    "PAGE_SIZE",
    "ConsoleRequest",
    "View",
    "ask_to_sign_in",
    "console_view",
    "go_to",
    "interrupt",
    "is_htmx",
    "page_of",
]
