import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from nimbus.policy_editor import drafts
from refunds.models import Policy, PolicyDocument, Refund
from refunds.models.policy import Draft
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants.access import staff
from tenants.models import Membership, Role, Tenant, User
from tenants.scope import tenant_scope
from tests import races
from tests.conftest import KARTHIK_ASKS
from tests.helpers import change_policy
from tests.nimbus.policy_editor.conftest import POLICY, Editor, words


def india():
    return policy_versions.current("IN", "standard")


def test_a_longer_window_takes_two_people_and_then_pays_karthik(shop, owner, finance, karthik, mailoutbox):
    karthik.say(KARTHIK_ASKS)
    url = owner.draft(window_days=30)
    assert "Clause 4.1 says 21 days, but the refund window is 30." in owner.read(url)
    owner.save(url, markdown=owner.form(url)["markdown"].replace("21", "30"))
    assert "The text disagrees" not in owner.read(url)

    assert "a second person must approve" in words(owner.press("publish", url), 403)
    assert finance.press("publish", url).status_code == 403  # nobody has proposed it
    owner.press("propose", url)
    assert owner.press("publish", url).status_code == 403
    assert india().window_days == 21
    [asked] = [mail for mail in mailoutbox if mail.to == [finance.email]]
    assert "21 days → 30 days (looser)" in asked.body
    assert url in asked.body

    assert "Approve and publish" in finance.read(url)
    assert finance.press("publish", url).status_code == 302
    assert "has already published" in words(finance.press("publish", url), 409)
    shop.chat("karthik@example.com").refund(KARTHIK_ASKS)

    assert shop.paid("339182") == [6_400_00]
    decided_by = Refund.objects.order_by("created_at").values_list("policy__version", "policy__document__version")
    assert list(decided_by) == [(1, "2026"), (2, "2026-06-10")]
    [event] = shop.audit(action="policy_draft.published")
    assert (event["actor"], event["data"]["proposed_by"]) == (finance.email, owner.email)
    assert event["data"]["loosens"] == ["Refund window"]
    assert "Refund window 21 days 30 days Looser" in finance.read(f"{POLICY}versions/{india().pk}/")


def test_every_way_to_loosen_needs_a_second_person_and_no_other_change_does(owner):
    url = owner.start()
    untouched = owner.form(url)
    looser = {
        "window_days": [22],
        "duplicate_window_days": [61],
        "review_above_paise": ["50,000.01", ""],
        "courtesy_cap_paise": ["501", ""],
        "daily_automatic_cap_paise": ["3 crore", ""],
        "needs_confirmation": [""],
        "review_duplicates_without_evidence": [""],
        "review_after_rejection": [""],
        "review_marked_customers": [""],
        "review_changed_claims": [""],
        "review_undone_orders": [""],
        "promised_within_days": [5],
    }
    for name, values in looser.items():
        for value in values:
            tighter_too = {"window_days": 5, name: value}
            owner.save(url, untouched, revision=Draft.objects.get().revision, **tighter_too)
            assert owner.press("publish", url).status_code == 403, (name, value)

    owner.save(url, untouched, revision=Draft.objects.get().revision, review_above_paise="0", escalation_team="risk")
    assert owner.press("publish", url).status_code == 302
    assert (india().version, india().review_above_paise, india().document.version) == (2, 0, "2026")


def test_a_form_from_before_there_were_rules_leaves_them_and_their_checks_alone(owner):
    change_policy(promised_within_days=5, rules={"late": {"pays": "shipping"}})
    url = owner.start()
    new = ("has_rules", "promised_within_days", "review_changed_claims", "review_undone_orders", "rule-")
    released = {name: value for name, value in owner.form(url).items() if not name.startswith(new)}

    owner.save(url, released, window_days=20)
    owner.press("publish", url)

    policy = india()
    assert (policy.window_days, policy.promised_within_days, policy.rules) == (20, 5, {"late": {"pays": "shipping"}})
    assert (policy.review_changed_claims, policy.review_undone_orders) == (True, True)


def test_a_new_region_or_tier_is_set_against_whatever_its_customers_get_now(owner):
    assert owner.press("publish", owner.draft("IN", "gold", window_days=22)).status_code == 403
    assert owner.press("publish", owner.draft("IN", "trial", window_days=7)).status_code == 302
    uncovered = owner.draft("EU", window_days=1, review_above_paise="0")
    assert "For customers whom no policy covers" in owner.read(uncovered)
    assert owner.press("publish", uncovered).status_code == 403

    everywhere = policy_versions.figures(india()) | {"document": india().document}
    policy_versions.publish(region="ANY", actor="system", **everywhere)
    policy_versions.publish(region="ANY", tier="risky", actor="system", **everywhere | {"window_days": 3})
    takes_the_risky_too = owner.draft("APAC", window_days=14)
    assert "3 days 14 days Looser" in owner.read(takes_the_risky_too)
    assert owner.press("publish", takes_the_risky_too).status_code == 403


def test_the_second_person_approves_only_what_they_saw(owner, finance):
    url = owner.draft(window_days=30)
    owner.press("propose", url)
    seen = finance.form(url)
    owner.save(url, window_days=300)
    assert finance.press("publish", url).status_code == 403  # the edit withdrew the proposal
    owner.press("propose", url)

    assert "changed this draft after you opened it" in words(finance.press("publish", url, seen["revision"]), 409)
    assert "still below to copy" in words(finance.save(url, seen, window_days=25), 409)
    finance.save(url, window_days=299)
    assert finance.press("publish", url).status_code == 403  # nor is their own edit theirs to approve
    assert india().version == 1


def test_an_edit_while_the_text_is_being_embedded_stops_the_publishing(owner, finance, monkeypatch):
    url, embed = owner.draft(window_days=20, markdown="## 1 Window\n\nTwenty days."), documents.embed

    def slowly(markdown):
        assert not connection.in_atomic_block
        finance.save(url, markdown="## 1 Window\n\n20 days.")
        return embed(markdown)

    monkeypatch.setattr(documents, "embed", slowly)
    assert owner.press("publish", url).status_code == 409
    assert india().version == 1


def test_a_leaver_s_proposal_lapses_and_a_team_of_one_publishes_alone(shop, owner, finance):
    url = finance.draft(window_days=30)
    finance.press("propose", url)
    Membership.objects.filter(role=Role.FINANCE_LEAD).delete()
    assert owner.press("publish", url).status_code == 403

    Membership.objects.filter(role__startswith="finance").delete()
    assert "you can publish it alone" in owner.read(url)
    assert owner.press("publish", url).status_code == 302
    [event] = shop.audit(action="policy_draft.published")
    assert event["data"]["had_no_second_person"] is True


def test_a_draft_cannot_undo_a_later_version_unnoticed(owner, finance):
    url = owner.draft(window_days=30)
    owner.press("propose", url)
    change_policy(review_above_paise=10_000_00)
    new_text = india().document.markdown.replace("₹50,000", "₹10,000")
    finance.press("publish", finance.draft(tier="", doc_id="refund-policy-in", markdown=new_text))

    assert "A newer version was published" in finance.read(url)
    assert finance.press("publish", url).status_code == 409
    owner.press("catch-up", url)
    assert finance.press("publish", url).status_code == 403
    owner.press("propose", url)
    finance.press("publish", url)

    assert (india().version, india().window_days, india().review_above_paise) == (4, 30, 10_000_00)
    assert india().document == PolicyDocument.objects.get(doc_id="refund-policy-in", superseded_at=None)
    assert "₹10,000" in india().document.markdown


def test_two_people_publishing_at_once_make_one_version(owner, finance, monkeypatch):
    url = owner.draft(window_days=20)
    races.meet_after(monkeypatch, drafts, "_ready")

    replies = races.at_once(lambda: owner.press("publish", url, 2), lambda: finance.press("publish", url, 2))

    assert sorted(reply.status_code for reply in replies) == [302, 409]
    assert india().version == 2


def test_a_bad_figure_is_refused_beside_its_field_and_the_rest_is_kept(owner):
    url = owner.start()
    form = owner.form(url) | {"escalation_team": "kept_team", "markdown": "## 4.1 Kept\n\nKept words."}
    for name, value, complaint in [
        ("window_days", "-1", "from 0 to 3,650"),
        ("duplicate_window_days", "99999999", "from 0 to 3,650"),
        ("review_above_paise", "-5", "Enter an amount in rupees"),
        ("courtesy_cap_paise", "999999999999 crore", "at most ₹1,000 crore"),
        ("window_clause", "", "required"),
        ("document_region", "MARS", "valid choice"),
        ("markdown", "# Only a heading", "at least one paragraph"),
        ("markdown", "a" * 60_001, "at most 60000"),
        ("markdown", "A clause.\n\n" * 301, "301 clauses"),
        ("markdown", "## 1.2.3.4.5.6.7.8.9.10.11 Deep\n\nText.", "at most 20"),
        ("markdown", "nul\x00", "Null"),
    ]:
        refused = owner.save(url, form, **{name: value})
        assert list(refused.context["form"].errors) == [name]
        assert complaint in words(refused, 400)
        page = refused.content.decode()
        assert f'id="id_{name}_error"' in page
        assert 'value="kept_team"' in page
        assert name == "markdown" or "Kept words." in page
    assert "no spaces" in words(owner.http.post(f"{POLICY}new/", {"region": "IN", "tier": "very good"}), 400)
    assert "changes nothing" in words(owner.press("publish", url), 409)


def test_a_document_is_published_found_and_shown_as_text(owner):
    markup = "<script>alert(1)</script>"
    text = f"# Gift cards {markup}\n\n## 9.1 Gift cards\n\nA gift card is refunded as store credit. {markup}"
    url = owner.draft("IN", "", "gift-cards", markdown=text)
    pages = [owner.http.get(url), owner.http.get(f"{url}edit/")]
    owner.press("publish", url)
    document = PolicyDocument.objects.get(doc_id="gift-cards")
    found = owner.http.get(f"{POLICY}search/", {"q": "Is a gift card refunded as store credit?", "region": "IN"})
    pages += [found, owner.http.get(POLICY), owner.http.get(f"{POLICY}documents/{document.pk}/")]

    for page in pages:
        assert markup not in page.content.decode()
        assert markup in words(page)
    findings = documents.search("Is a gift card refunded as store credit?", region="IN")
    assert findings.matches[0][0].document == document
    assert f"{findings.best_confidence:.2f} Returned" in words(found)
    assert f"floor is {findings.floor:.2f}" in words(found)
    lost = owner.read(f"{POLICY}?q=who+won+the+cricket")
    assert "would hand this to a person" in lost
    assert "Below the floor" in lost
    assert "at most 500 characters" in owner.read(f"{POLICY}search/?q={'a' * 501}")


def test_a_discarded_draft_leaves_only_its_audit_trail(shop, owner):
    url = owner.draft(window_days=1)
    assert owner.start() == url
    owner.press("discard", url)

    assert "has already discarded" in words(owner.press("publish", url), 409)
    assert owner.form(owner.start())["window_days"] == 21
    actions = [event["action"] for event in shop.audit() if event["action"].startswith("policy_draft")]
    assert [action.partition(".")[2] for action in actions] == ["started", "edited", "discarded", "started"]


def test_the_index_makes_as_many_queries_for_many_policies_as_for_two(shop, owner):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "India, standard" in Editor(auditor).read(POLICY)
        return len(captured)

    auditor = shop.staff("auditor")
    few = queries()
    for tier in ["a", "b", "c", "d"]:
        owner.press("publish", owner.draft("IN", tier, f"text-{tier}"))
        owner.start("US", tier)

    assert Policy.objects.count() == 6
    assert queries() == few


def test_the_demo_s_texts_agree_with_their_figures(owner, acme):
    assert owner.read(POLICY).count("No warnings") == 2
    assert "No warnings" in words(acme.staff("auditor").http.get("/console/acme/policy/"))


def test_a_tenant_with_no_policy_writes_its_first(owner):
    with tenant_scope(Tenant.objects.create(slug="bare", name="Bare")):
        staff.grant(User.objects.get(email=owner.email), Role.OWNER, actor="system")
        assert "There is no policy yet" in owner.read("/console/bare/policy/")
        started = owner.http.post("/console/bare/policy/new/", {"region": "ANY", "tier": "standard"})
        url = started.url.removesuffix("edit/")
        assert "disagree" not in owner.read(url)
        assert "no cases in this period" in words(owner.what_if(url))
        owner.press("publish", url)

        assert (india().review_above_paise, india().document.doc_id) == (0, "refund-policy-any")


def test_with_no_mail_server_the_proposer_is_told_to_pass_the_draft_on(owner, settings):
    settings.NIMBUS_SENDS_MAIL = False
    url = owner.draft(window_days=30)

    owner.press("propose", url)

    page = owner.read(url)
    assert "by email" not in page.partition("Waiting for a second person")[2]
    assert "No mail server is set" in page


@pytest.mark.parametrize(("step", "done"), [("publish", "published"), ("discard", "discarded")])
def test_a_closed_drafts_link_says_what_became_of_it(owner, finance, step, done):
    url = owner.draft(window_days=10)
    owner.press(step, url)

    for link in (url, f"{url}edit/"):
        assert f"{owner.email} has already {done} this draft" in words(finance.http.get(link, follow=True))
