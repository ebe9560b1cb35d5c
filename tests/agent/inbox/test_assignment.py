"""Finding a case, and giving it to someone."""

import html
import re

import pytest

from tenants.models import Membership, User
from tests.agent.chat.support import case_of
from tests.conftest import KARTHIK_ASKS
from tests.nimbus.console.pages import HTMX, post, read, url, words


@pytest.fixture
def support(shop):
    return shop.staff("support")


@pytest.fixture
def case(priya):
    priya.say("I want to talk to a person about my lehenga")
    return case_of(priya).pk


@pytest.fixture
def appeal(karthik):
    karthik.say(KARTHIK_ASKS)
    karthik.say("appeal")
    return case_of(karthik).pk


def listed(person, **query):
    return [case.pk for case in person.http.get(url("agent:inbox"), query).context["page"]]


def test_a_case_is_found_by_its_customer_order_id_or_summary(support, case, appeal):
    for text in ["KARTHIK", "karthik@example.com", "#339182", appeal, "appeals a decision"]:
        assert listed(support, q=text) == [appeal], text
    for text in ["Quentin", "x" * 201]:
        assert "No case here matches" in read(support, "agent:inbox", q=text)

    post(support, "agent:close_case", appeal)
    post(support, "agent:close_case", case)
    assert (listed(support, q="karthik"), listed(support, q="karthik", show="closed")) == ([], [appeal])


def test_the_search_and_the_tab_survive_polling(support, case, appeal):
    page = support.http.get(url("agent:inbox"), {"q": "karthik", "show": "unassigned"})
    polled = html.unescape(re.search(r'data-live hx-get="([^"]+)"', page.text)[1])

    refreshed = support.http.get(polled, headers=HTMX)

    assert (appeal in refreshed.text, case in refreshed.text, refreshed.context["tab"]) == (True, False, "unassigned")
    assert 'type="search"' not in refreshed.text


def test_a_colleague_is_given_a_case_and_emailed_only_a_link_once(shop, priya, support, lead, case, appeal, mailoutbox):
    for _ in range(2):
        assert f"Assigned to {lead.email}." in words(post(support, "agent:assign", case, to=lead.email))

    [email] = mailoutbox
    assert (email.to, url("agent:case", case) in email.body) == ([lead.email], True)
    assert not re.search("lehenga|priya", email.subject + email.body, re.IGNORECASE)
    [event] = shop.audit(action="case.assigned")
    assert (event["actor"], event["data"]) == (support.email, {"case_id": case, "before": None, "after": lead.email})
    assert (listed(lead, show="mine"), listed(support, show="mine")) == ([case], [])
    assert listed(lead, show="unassigned") == [appeal]
    assert "Open 2 Mine 1 Unassigned 1 Closed" in read(lead, "agent:inbox")
    assert not priya.read()["with_person"]


def test_only_a_colleague_is_emailed_and_again_if_the_case_comes_back(shop, support, lead, case, mailoutbox):
    for to in [lead.email, support.email, lead.email, "nobody"]:
        post(support, "agent:assign", case, to=to)

    assert [email.to for email in mailoutbox] == [[lead.email]] * 2
    assert listed(lead, show="unassigned") == [case]
    assert shop.audit(action="case.unassigned")[0]["data"]["before"] == lead.email


def test_a_case_goes_only_to_someone_who_may_handle_it_and_only_while_open(shop, acme, support, case, mailoutbox):
    for to in [shop.staff("auditor").email, acme.staff("support").email, "", "a\x00b"]:
        assert post(support, "agent:assign", case, to=to).status_code == 400
    assert "auditor@" not in read(support, "agent:case", case)
    post(support, "agent:close_case", case)

    assert post(support, "agent:assign", case, to=support.email).status_code == 409
    assert (shop.audit(action="case.assigned"), mailoutbox) == ([], [])


def test_taking_a_chat_over_assigns_it_but_a_parting_reply_does_not_take_it_back(shop, support, lead, case):
    post(support, "agent:assign", case, to=lead.email)
    assert "Assigned to you." in words(post(support, "agent:take_over", case))
    assert shop.audit(action="case.taken_over")[0]["data"]["was_assigned_to"] == lead.email

    post(support, "agent:assign", case, to=lead.email)
    post(support, "agent:reply", case, text="My colleague will help you.")

    assert listed(lead, show="mine") == [case]


def test_an_open_page_learns_of_a_new_assignee(support, lead, case):
    version = lead.http.get(url("agent:case", case)).context["version"]
    post(support, "agent:assign", case, to=lead.email)

    assert "Assigned to you." in read(lead, "agent:case_messages", case, version=version)


@pytest.mark.parametrize("change", ["removed", "deactivated", "made an auditor"])
def test_a_case_whose_assignee_has_left_is_unassigned(support, lead, case, change):
    post(lead, "agent:assign", case, to=support.email)
    roles = Membership.objects.filter(user__email=support.email)
    match change:
        case "removed":
            roles.delete()
        case "deactivated":
            User.objects.filter(email=support.email).update(is_active=False)
        case _:
            roles.update(role="auditor")

    assert listed(lead, show="unassigned") == [case]
    assert "Assigned to nobody." in read(lead, "agent:case", case)
