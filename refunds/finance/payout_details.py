"""Where a cash refund is to be sent. It is encrypted, and leaves Nimbus only in a batch's file for the bank."""

import json
import re
import unicodedata
from dataclasses import asdict, dataclass, field

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from refunds import notices
from refunds.ledger import transitions, waits
from refunds.models import UNFINISHED, PayoutDetails, Refund, Settlement, Status
from tenants import vault
from tenants.errors import Conflict, Refused
from tenants.scope import current_tenant

UPI_ID = r"[a-z0-9][a-z0-9._-]{1,255}@[a-z][a-z0-9]{1,63}"
IFSC = r"[a-z]{4}0[a-z0-9]{6}"
ACCOUNT_NUMBER = r"[0-9]{9,18}"
_NAME = r"[a-z][a-z0-9 .'&-]{1,69}"  # what banks' files take


@dataclass(frozen=True)
class Destination:
    """Kept out of `repr`, so that no traceback or log can hold it."""

    upi_id: str = field(default="", repr=False)
    account_number: str = field(default="", repr=False)
    ifsc: str = field(default="", repr=False)
    name: str = field(default="", repr=False)

    @property
    def masked(self) -> str:
        user, _, handle = self.upi_id.partition("@")
        shown = user[: min(len(user) // 2, 2)]
        return f"{shown}••••@{handle}" if handle else f"{self.ifsc[:4]} ••••{self.account_number[-4:]}"

    @property
    def digest(self) -> str:
        account = self.upi_id or f"{self.ifsc[:4]} {self.account_number.lstrip('0')}"  # any branch reaches it
        return salted_hmac("payout_details", f"{current_tenant().pk} {account}", algorithm="sha256").hexdigest()


def read(*, upi_id: str = "", account_number: str = "", ifsc: str = "", name: str = "") -> Destination:
    """As people type them, with spaces and in either case. No refusal repeats what was typed."""
    upi_id, ifsc = _compact(upi_id).lower(), _compact(ifsc).upper()
    account_number, name = _compact(account_number).replace("-", ""), " ".join(name.replace("’", "'").split())
    if bool(upi_id) == bool(account_number or ifsc):
        raise Refused("invalid", gettext("Give either a UPI id, or an account number with its IFSC and name."))
    if upi_id:
        _check(UPI_ID, upi_id, "upi_id_invalid", gettext("That is not a UPI id. One looks like name@bank."))
        return Destination(upi_id=upi_id)
    _check(ACCOUNT_NUMBER, account_number, "account_number_invalid", gettext("An account number has 9 to 18 digits."))
    what_it_is = gettext("That is not an IFSC. One has four letters, a zero and six more characters, like HDFC0001234.")
    _check(IFSC, ifsc, "ifsc_invalid", what_it_is)
    _check(_NAME, name, "name_invalid", gettext("Give the account holder's name in English letters."))
    return Destination(account_number=account_number, ifsc=ifsc, name=name)


def can_be_given(refund: Refund) -> bool:
    return refund.status in UNFINISHED and waits.owes_cash(refund) and not _is_being_paid(refund)


def store(refund: Refund, destination: Destination) -> None:
    """Takes a locked refund."""
    current = refund.payout_details.filter(is_current=True).first()
    if current and destination_of(current) == destination:
        return
    if not can_be_given(refund):
        if _is_being_paid(refund):
            raise Conflict("details_frozen", gettext("This refund is already being paid, so its details can't change."))
        raise Conflict("details_not_needed", gettext("This refund needs no payout details."))
    was_changed = _differs_from_before(refund, destination)
    refund.payout_details.update(is_current=False)
    details = refund.payout_details.create(
        sealed=vault.seal(json.dumps(asdict(destination))),
        masked=destination.masked,
        digest=destination.digest,
        was_changed=was_changed,
    )
    transitions.record("refund.payout_details_given", refund, actor=refund.customer_id, was_changed=was_changed)
    notices.notify(refund, "payout_details_received", occasion=details.pk)


def destination_of(details: PayoutDetails) -> Destination:
    return Destination(**json.loads(vault.unseal(details.sealed)))


def with_flags() -> QuerySet[PayoutDetails]:
    """Each with `is_shared`: another customer has given the same."""
    same = PayoutDetails.objects.filter(digest=OuterRef("digest")).exclude(digest="")
    others = same.exclude(refund__customer=OuterRef("refund__customer"))
    return PayoutDetails.objects.annotate(is_shared=Exists(others))


def erase(details: QuerySet[PayoutDetails]) -> None:
    details.update(sealed="", masked="", digest="")


def _differs_from_before(refund: Refund, destination: Destination) -> bool:
    """From any given for this refund, or from the last that were paid to, or else from the first ever given.

    Not from the latest: then giving new details twice would clear the flag.
    """
    earlier = PayoutDetails.objects.filter(refund__customer=refund.customer_id).exclude(digest="")
    known = earlier.filter(is_current=True, refund__status=Status.PROCESSED).last() or earlier.first()
    others = earlier.filter(Q(refund=refund) | Q(pk=known.pk if known else ""))
    return others.exclude(digest=destination.digest).exists()


def _is_being_paid(refund: Refund) -> bool:
    is_recorded = refund.settlements.filter(state=Settlement.State.WAITING).exists()
    return is_recorded or refund.batch_lines.filter(is_live=True).exists()


def _compact(text: str) -> str:
    """A copy from a phone may bring spaces and invisible marks with it."""
    return "".join(char for char in unicodedata.normalize("NFKC", text) if char.isprintable() and char != " ")


def _check(pattern: str, text: str, code: str, message: str) -> None:
    if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
        raise Refused(code, message)
