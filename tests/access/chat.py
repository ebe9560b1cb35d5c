from tenants.models import WorkItem
from tests.access.table import AUDITOR, EVERY_ROLE, OWNER, CustomerApi, Page, Public


def case(world):
    world.priya.say("I want to talk to a person")
    return {"case_id": WorkItem.objects.filter(kind="handoff", subject_id=world.priya.id).latest("opened_at").pk}


RULES = [
    Page("agent:inbox", EVERY_ROLE),
    Page("agent:case", EVERY_ROLE, args=case),
    Page("agent:case_messages", EVERY_ROLE, args=case),
    Page("agent:close_case", EVERY_ROLE - AUDITOR, method="post", args=case),
    Page("agent:reply", EVERY_ROLE - AUDITOR, method="post", args=case),
    Page("agent:take_over", EVERY_ROLE - AUDITOR, method="post", args=case),
    Page("agent:embedding", OWNER),
    CustomerApi("api/v1/sign_out", method="post"),
    Public("widget"),
    Public("api/v1/widget/<slug:slug>"),
    *(Public(f"api/v1/widget/<slug:slug>/{route}", method="post") for route in ("questions", "codes", "tokens")),
    *(Public(f"demo:{name}") for name in ("shop", "token", "mail")),
]
