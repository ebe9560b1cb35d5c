"""What the agent says when no refund's status is in question. For the rest, see `refunds.notices.wording`."""

from typing import Any

from django.utils.translation import gettext_noop as _

from refunds.notices import wording

PHRASES = {
    "greeting": _("Hello! I can track an order, cancel it, or help with a return or a refund. What do you need?"),
    "what_is_wrong": _("I'm here to help. Tell me which order this is about, and what has happened."),
    "no_hurry": _("There is no hurry. I'm here when you are ready."),
    "still_here": _("I'm still here."),
    "once_more": _("Sorry if I wasn't clear."),
    "welcome": _("You're welcome. Is there anything else I can help with?"),
    "all_right": _("All right. Tell me if there is anything else I can help with."),
    "not_understood": _(
        "I'm sorry, I didn't follow. I can track an order, cancel it, or help with a return or a refund. "
        "You can also ask for a person."
    ),
    "which_order": _("Which order is this about?\n%(orders)s"),
    "unknown_order": _("I can't find that order on your account. Is it one of these?\n%(orders)s"),
    "order_not_found": _("I can't find that order on your account. Could you check the number?"),
    "order_line": _("Order %(order)s, %(amount)s, placed on %(placed)s"),
    "order": _("Order %(order)s"),
    "not_listed": _("Send me the order number from your receipt, or I can pass this to a person."),
    "order_status": _(
        "Our records show order %(order)s as “%(status)s”. I have no tracking for it, but I can look at "
        "a refund, or pass you to a person."
    ),
    "next_order": _("You also mentioned order %(order)s. Shall we do that one next?"),
    "go_ahead": _("%(status)s Shall I go ahead?"),
    "shall_i_withdraw": _("Would you like me to withdraw the refund request on order %(order)s?"),
    "shall_i_replace": _("%(status)s Shall I withdraw it, and start a new request for %(amount)s?"),
    "still_declined": _(
        "I'm sorry, I have checked order %(order)s again and I still can't refund it. "
        "Would you like a person to look at it?"
    ),
    "automated": _("I'm an automated assistant. Would you like to talk to a person?"),
    "what_else": _("Of course. What else can I help with?"),
    "we_will_reply": _("They will reply here, or by email if you have left."),
    "case_open": _("Thank you. I have added that to case %(case)s, and our team will reply."),
    "how_long": _("Once a refund is sent, banks usually take 5 to 7 working days to show it."),
    "more_on_order": _("You mentioned something else on order %(order)s. Shall we do that next?"),
    "cannot_exchange": _("I can't arrange an exchange or a replacement myself."),
    "cannot_change": _("I can't change an order or its address myself."),
    "cannot_trace": _("I can't trace a payment that has no order."),
    "refunded_elsewhere": _("Our records show %(amount)s already refunded on order %(order)s, outside this chat."),
    "called_refunded": _("Our records show order %(order)s as “%(status)s”."),
    "cancel_or_withdraw": _("Just to be sure: do you want to cancel an order, or to withdraw your refund request?"),
    "none_to_withdraw_there": _("Order %(order)s has no refund request in progress."),
    "withdraw_unknown": _(
        "I can't find that order, so I have withdrawn nothing. You have a refund in progress on: %(orders)s. "
        "Which shall I withdraw?"
    ),
    "no_orders": _(
        "I can't see any recent orders on your account. If you have an order number, send it to me, "
        "or ask for a person."
    ),
    "why": _("I'm sorry about that. What went wrong with order %(order)s?"),
    "which_problem": _("I want to get this right. Which of these best describes the problem with order %(order)s?"),
    "which_item": _("Which item of order %(order)s is this about?\n%(items)s"),
    "first_item": _("Pick them one at a time. Which is the first?\n%(items)s"),
    "any_other_item": _("Got it. Is there another?\n%(items)s"),
    "how_many": _("%(name)s: how many is this about?"),
    "how_much_shipping": _(
        "For this we refund the shipping, and I can't see what it cost on order %(order)s. "
        "How much did you pay for shipping, in rupees?"
    ),
    "how_much": _("How much of order %(order)s would you like refunded? Give me an amount in rupees, or say “all”."),
    "no_refund": _("There is no refund on order %(order)s. Would you like to ask for one?"),
    "no_refunds": _("I can't see any refund on your account. Would you like to ask for one?"),
    "nothing_to_withdraw": _("You have no refund request in progress."),
    "which_to_withdraw": _("You have more than one refund in progress: %(orders)s. Which shall I withdraw?"),
    "shall_i_cancel": _("Nothing has been paid for order %(order)s. Shall I ask our team to cancel it?"),
    "already_cancelling": _("Our team has already been asked to stop order %(order)s. I'll tell you the outcome."),
    "shall_i_keep": _("Order %(order)s is being cancelled. Would you like to keep it instead, with no refund?"),
    "details_are_locked": _(
        "Your refund on order %(order)s is already being paid, so its details can't change here. "
        "I have asked our team to look at it at once."
    ),
    "photo": _("Photo"),
    "photo_added": _("Thank you. I have added that photo to your refund on order %(order)s."),
    "photo_kept": _("Thank you. I'll keep that photo with your request."),
    "answer_added": _("Thank you. I have passed that on too."),
    "use_the_form": _("For your safety, payout details are hidden in the chat. Please give them in the form."),
    "too_late": _("I'm sorry, it is too late to withdraw that refund. %(status)s"),
    "clause": _("Clause %(clause)s of our refund policy says: “%(text)s”"),
    "policy_in_short": _(
        "You can ask for a refund within %(window_days)s days of placing an order. "
        "Ask me about anything in particular, and I'll find the clause."
    ),
    "policy_rules": _("This is what we refund:\n%(rules)s\nAsk me about any of these, and I'll find the clause."),
    "in_practice": _("This is how I apply it:\n%(rules)s"),
    "for_a_person": _("A person decides requests like this one."),
    "second_look": _("%(status)s Would you like a person to look into it?"),
    "emailed": _("I have put that in an email to you."),
    "handed_off": _("I have passed this to our team, with our conversation. Your case number is %(case)s."),
    "no_clause": _(
        "I couldn't find that in our refund policy, and I'd rather not guess. I have passed your question to "
        "our team. Your case number is %(case)s."
    ),
    "gave_up": _(
        "I'm sorry, I couldn't finish this: %(because)s. %(found)sI have passed it to our team with everything "
        "so far, so you won't need to repeat yourself. Your case number is %(case)s."
    ),
    "found_order": _("I did find order %(order)s."),
    "handed_back": _("You are back with the automated assistant. You can ask for a person again at any time."),
    "case_closed": _("Our team has closed case %(case)s. If you still need help, you can ask for a person again."),
    "stepped_away": _(
        "Our team has stepped away, so you are back with the automated assistant. Case %(case)s is still open, "
        "and they can see all that you wrote."
    ),
    "staff_subject": _("A reply from our team (case %(case)s)"),
    "staff_letter": _("%(text)s\n\nTo answer, open the chat on our site. Your case number is %(case)s."),
    "who_are_you": _("I can help with that once I know who you are. Enter your email address, and I'll send a code."),
    "sign_in_first": _("I can help with that once I know who you are. Please sign in to the shop."),
    "no_clause_for_guest": _("I couldn't find that in our refund policy, so it is a question for our team."),
    "code_subject": _("Your code for the refund chat"),
    "code_letter": _(
        "Your code is %(code)s. It works once, for %(life)s. Nobody from our team will ever ask you for it. "
        "If you didn't ask for a code, you can ignore this email."
    ),
    "wrong_code": _("That code is wrong or no longer works. Check it, or get a new one."),
    "because_looping": _("I was going round in circles"),
    "because_slow": _("it was taking too long"),
    "because_long": _("it needed more steps than I am allowed"),
    "because_records": _("I couldn't read the records that I need"),
    "because_fault": _("something went wrong on our side"),
}


def say(phrase: str, **values: Any) -> str:
    return wording.fill(PHRASES[phrase], values)
