"""What a customer is told about a refund, by chat and by email, and the emails that call finance to one."""

from refunds.notices.delivery import key, letter, notify, notify_denial, notify_proposal, status_text, waiting_template
from refunds.notices.finance import email_finance_about

__all__ = [
    "email_finance_about",
    "key",
    "letter",
    "notify",
    "notify_denial",
    "notify_proposal",
    "status_text",
    "waiting_template",
]
