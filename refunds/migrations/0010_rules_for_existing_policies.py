"""Gives each policy, and each draft of one, the rules by which it already decides."""

from django.db import migrations

LIMITS = ["review_above_paise", "courtesy_cap_paise", "daily_automatic_cap_paise"]
CHECKS = ["review_duplicates_without_evidence", "review_after_rejection", "review_marked_customers"]
TRUSTED = {"pays": "order", "trust_up_to_inr": "any"}


def additions(figures):
    """A policy with no trigger at all goes on reviewing nothing."""
    reviews = any(figures[limit] is not None for limit in LIMITS) or any(figures[check] for check in CHECKS)
    rules = dict.fromkeys(["late", "unwanted", "damaged", "wrong_item", "missing_item", "other"], TRUSTED)
    rules["cancel"] = {"route": "person", "pays": "order"}
    if reviews:
        rules["not_received"] = {"route": "review", "pays": "order"}
    else:
        rules["not_received"] = TRUSTED | {"window_days": figures["window_days"]}
    return {"rules": rules, "review_changed_claims": reviews, "review_undone_orders": reviews}


def add_rules(apps, schema_editor):
    # Policies are append-only. The trigger that says so is put back at the end of every `migrate`.
    is_sqlite = schema_editor.connection.vendor == "sqlite"
    trigger = "refunds_policy_no_update" if is_sqlite else "append_only ON refunds_policy"
    schema_editor.execute(f"DROP TRIGGER IF EXISTS {trigger}")
    policies = apps.get_model("refunds", "Policy")._base_manager
    for figures in list(policies.values()):
        policies.filter(pk=figures["id"]).update(**additions(figures))

    drafts = apps.get_model("refunds", "Draft")._base_manager
    for pk, *both in list(drafts.exclude(tier="").values_list("pk", "figures", "base_figures")):
        figures, base = (each | additions(each) | {"promised_within_days": None} for each in both)
        drafts.filter(pk=pk).update(figures=figures, base_figures=base)

    refunds = apps.get_model("refunds", "Refund")._base_manager
    for reason, claim in {"delay": "late", "duplicate": "charged_twice", "courtesy": "other"}.items():
        refunds.filter(reason=reason, claim="").update(claim=claim)


class Migration(migrations.Migration):
    dependencies = [("refunds", "0009_claims_and_rules")]

    operations = [migrations.RunPython(add_rules, migrations.RunPython.noop)]
