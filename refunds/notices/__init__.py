"""What a customer is told about a refund, by chat and by email, and the emails that call staff to one."""

from refunds.notices.delivery import (
    key,
    letter,
    manual_template,
    notify,
    notify_about,
    notify_denial,
    notify_of_wait,
    notify_proposal,
    status_text,
    waiting_template,
)
from refunds.notices.staff_mail import ask_for_a_batch, ask_to_approve, email_finance_about, email_staff_about

__all__ = [
    "ask_for_a_batch",
    "ask_to_approve",
    "email_finance_about",
    "email_staff_about",
    "key",
    "letter",
    "manual_template",
    "notify",
    "notify_about",
    "notify_denial",
    "notify_of_wait",
    "notify_proposal",
    "status_text",
    "waiting_template",
]
