from tenants.access import api_keys, invitations
from tenants.models import Role, User
from tests.access.table import OWNER, Page, Public

FORMS = ["team", "hours", "widget", "keys", "gateway", "claude"]


def a_member(world):
    return {"user_id": User.objects.get(email=world.shop.credentials["staff"]["support"]["email"]).pk}


def an_invitation_to(email):
    def args(world):
        invitations.send(email, [Role.SUPPORT], actor="system")
        return {"invitation_id": invitations.waiting().get(email=email).pk}

    return args


def a_key(world):
    return {"prefix": api_keys.issue("Spare", actor="system").partition(".")[0]}


RULES = [
    Public("invitation", args=lambda world: {"token": "unknown"}),
    Page("onboarding:checklist", OWNER),
    *(Page(f"onboarding:{name}", OWNER, method) for name in FORMS for method in ("get", "post")),
    Page("onboarding:member", OWNER, args=a_member),
    Page("onboarding:member", OWNER, "post", a_member),
    Page("onboarding:invite_again", OWNER, "post", an_invitation_to("anil@example.com")),
    Page("onboarding:withdraw", OWNER, "post", an_invitation_to("bela@example.com")),
    Page("onboarding:set_key_permissions", OWNER, "post", a_key),
    Page("onboarding:revoke_key", OWNER, "post", a_key),
    Page("onboarding:own_words", OWNER, "post"),
    Page("onboarding:remove_claude_key", OWNER, "post"),
]
