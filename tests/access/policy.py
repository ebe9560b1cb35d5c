from nimbus.policy_editor import drafts
from refunds.policy import versions as policy_versions
from tenants.access import staff
from tenants.models import User
from tests.access.table import EVERY_ROLE, FINANCE, OWNER, SUPPORT, Page

EDITORS = FINANCE | OWNER


def a_draft(world):
    owner = staff.find(User.objects.get(email=world.shop.credentials["staff"]["owner"]["email"]), "nimbuspay")
    return {"draft_id": drafts.start(owner, region="IN", tier="standard").pk}


RULES = [
    Page("policy:index", EVERY_ROLE),
    Page("policy:search", EVERY_ROLE),
    Page("policy:by_clause", EVERY_ROLE),
    Page("policy:version", EVERY_ROLE, args=lambda world: {"policy_id": policy_versions.in_force()[0].pk}),
    Page("policy:document", EVERY_ROLE, args=lambda world: {"document_id": policy_versions.in_force()[0].document_id}),
    Page("policy:download", EVERY_ROLE, args=lambda world: {"policy_id": policy_versions.in_force()[0].pk}),
    Page("policy:start_from", EDITORS, "post"),
    Page("policy:sentence", EDITORS, "post", lambda world: a_draft(world) | {"claim": "late"}),
    Page("policy:start", EDITORS, "post"),
    Page("policy:start_document", EDITORS, "post"),
    Page("policy:draft", EVERY_ROLE, args=a_draft),
    Page("policy:moves", EVERY_ROLE - SUPPORT, args=a_draft),
    Page("policy:edit", EDITORS, args=a_draft),
    *(
        Page(f"policy:{step}", EDITORS, "post", a_draft)
        for step in ["edit", "catch_up", "propose", "publish", "discard"]
    ),
]
