"""Links that reset a password. They are django-allauth's, whether it mails one or the operator issues it."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction

from tenants import audit
from tenants.access import sign_in
from tenants.errors import Conflict, NotFound
from tenants.models import User


@transaction.atomic
def issue(email: str, *, actor: str) -> str:
    user = User.objects.filter(email=email.lower()).first()
    if user is None:
        raise NotFound("no_account", f"There is no account with the address {email}.")
    if not user.is_active:
        raise Conflict("deactivated", f"The account of {email} is deactivated. Make it active in Django admin first.")
    for tenant in sign_in.audit_chains(user):
        audit.record_for(tenant, "staff.reset_link_issued", actor=actor, user=user.email)
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return sign_in.AccountAdapter().get_reset_password_from_key_url(key)
