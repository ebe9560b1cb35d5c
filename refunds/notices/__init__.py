"""What a customer is told about a refund, by chat and by email."""

from refunds.notices.delivery import key, letter, notify, notify_denial, status_text

__all__ = ["key", "letter", "notify", "notify_denial", "status_text"]
