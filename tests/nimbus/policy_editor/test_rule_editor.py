from nimbus.policy_editor import rule_input
from refunds.models.policy import Draft
from refunds.policy import versions as policy_versions
from tests.helpers import change_policy
from tests.nimbus.policy_editor.conftest import HTMX, POLICY, words


def row(claim, **typed):
    return {f"rule-{claim}-{key}": text for key, text in ({"route": "automatic", "pays": "items"} | typed).items()}


def india():
    return policy_versions.current("IN", "standard")


def test_every_key_is_entered_read_back_and_published_by_two_people(owner, finance, mailoutbox):
    typed = {
        "route": "review",
        "pays": "fixed",
        "amount_inr": "₹1,200.50",
        "window_days": "40",
        "from": "delivery",
        "needs": ["photo", "return"],
        "trust_up_to_inr": "Any",
        "clause": "4.10",
        "fee_inr": "50",
        "except_tags": "innerwear, final sale,",
        "except_skus": "IN-",
        "grace_days": "1",
    }
    assert set(typed) == set(rule_input.LABELS)
    before, url = india().rules, owner.draft(**row("not_received", **typed))
    sentence = (
        "₹1,200.50, less a fee of ₹50, within 40 days of delivery, with a photo, once it is returned, "
        "but not for innerwear, final sale, IN-…, once it is lost or 1 day overdue; always reviewed."
    )

    assert f"3 days overdue; always reviewed. {sentence} May be looser" in owner.read(url)
    assert "Trust up to: ₹0 → any. Clause: none → 4.10." in owner.read(url)
    owner.press("propose", url)
    assert f"{sentence} (looser)" in mailoutbox[0].body
    owner.save(url)  # with every row as the page shows it, which changes nothing and so keeps the proposal
    assert owner.press("publish", url).status_code == 403
    assert finance.press("publish", url).status_code == 302

    stored = {"amount_inr": 1200.5, "window_days": 40, "trust_up_to_inr": "any", "fee_inr": 50, "grace_days": 1}
    stored |= {"except_tags": ["innerwear", "final sale"], "except_skus": ["IN-"]}
    assert india().rules == before | {"not_received": typed | stored}
    for page in (POLICY, f"{POLICY}versions/{india().pk}/"):
        assert f"Not received: {sentence} Clause 4.10" in owner.read(page)


def test_a_bad_rule_is_refused_beside_its_field_and_nothing_typed_is_lost(owner):
    url = owner.start()
    form = owner.form(url) | row("late", except_tags="<b>kept</b>") | {"escalation_team": "kept_team"}
    for key, typed, complaint in [
        ("window_days", {"window_days": "seven"}, "Enter a whole number of days."),
        ("window_days", {"window_days": "3651"}, "Enter at most 3,650."),
        ("fee_inr", {"fee_inr": "3 crore"}, "Enter at most ₹2,00,00,000."),
        ("amount_inr", {"pays": "fixed"}, "It must be ₹1 or more, for a rule that pays a fixed sum."),
        ("route", {"route": ""}, "Choose one."),
        ("clause", {"clause": "9" * 21}, "It must be one line, of at most 20 characters."),
        ("except_skus", {"except_skus": "a," * 101}, "List at most 100."),
    ]:
        refused = owner.save(url, form, **row("damaged", **typed))
        assert {each.claim: each.errors for each in refused.context["form"].rows if each.errors} == {
            "damaged": {key: [complaint]}
        }
        assert f"Check: Damaged: {rule_input.LABELS[key]}" in words(refused, 400)
        for kept in (f'id="id_rule-damaged-{key}_error"', 'value="kept_team"', 'value="&lt;b&gt;kept&lt;/b&gt;"'):
            assert kept in refused.text
    assert Draft.objects.get().revision == 1


def test_a_row_is_read_back_as_it_is_typed(owner):
    url = owner.start()

    def read_back(claim="damaged", **typed):
        return owner.http.post(f"{url}rules/{claim}/", row(claim, **typed) | {"window_days": 9}, headers=HTMX)

    expected = "Damaged: the item's price, within 9 days of the order; no reviewer up to ₹1,000."
    assert words(read_back(trust_up_to_inr="1k")) == expected
    assert words(read_back(window_days="-1")) == "Days to ask: Enter 0 or more."
    assert read_back("charged_twice").status_code == 404


def test_catching_up_keeps_the_draft_s_rule_and_takes_the_newer_ones(owner):
    url = owner.draft(**row("late", pays="shipping", trust_up_to_inr=""))
    change_policy(rules={"late": {}, "other": {"route": "decline"}})

    owner.press("catch-up", url)

    assert Draft.objects.get().figures["rules"] == {"late": {"pays": "shipping"}, "other": {"route": "decline"}}


def test_a_starter_becomes_a_draft_but_never_overwrites_one(owner, finance):
    chosen = {"starter": "physical", "policy": "IN standard"}
    url = owner.http.post(f"{POLICY}new/from/", chosen).url

    page = owner.read(url)
    assert "The shipping only, within 30 days of the order" in page
    assert "Added: ## 7 Lost parcels" in page
    assert f"{owner.email} has a draft open" in words(finance.http.post(f"{POLICY}new/from/", chosen), 409)
    assert india().version == 1
