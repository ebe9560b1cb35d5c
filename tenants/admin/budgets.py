from typing import Any

from django.contrib import admin, messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse

from tenants import rupees
from tenants.admin.base import AuditedAdmin
from tenants.models import Budget, ModelPrice, Platform, TrafficClass
from tenants.spend import budgets, prices


class SpendAdmin(AuditedAdmin):
    """A monthly limit, beside what has been spent against it."""

    readonly_fields = ["spent_this_month", "projected_for_the_month"]

    def monthly_spend(self, obj: Any) -> budgets.MonthlySpend:
        raise NotImplementedError

    def monthly_limit(self, obj: Any) -> str:
        return rupees.display(self.monthly_spend(obj).limit_paise)

    def spent_this_month(self, obj: Any) -> str:
        if obj.pk is None:
            return "Nothing yet"
        spend = self.monthly_spend(obj)
        return f"{rupees.display(spend.spent_paise)} ({spend.percent}%)"

    def projected_for_the_month(self, obj: Any) -> str:
        if obj.pk is None:
            return "Nothing yet"
        spend = self.monthly_spend(obj)
        warning = ", over the limit" if spend.projected_paise > spend.limit_paise else ""
        return f"{rupees.display(spend.projected_paise)}{warning}"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        promised = Budget.objects.aggregate(paise=Sum("monthly_paise", default=0))["paise"]
        ceiling = Platform.objects.get().monthly_ceiling_paise
        if promised > ceiling:
            messages.warning(
                request,
                f"Tenants' budgets add up to {rupees.display(promised)}, which is more than the platform's ceiling of "
                f"{rupees.display(ceiling)}. Both hold, so a tenant may be stopped before its own budget is spent.",
            )
        response: HttpResponse = super().changelist_view(request, extra_context)
        return response


@admin.register(Budget)
class BudgetAdmin(SpendAdmin):
    audit_name = "budget"
    list_display = ["tenant", "monthly_limit", *SpendAdmin.readonly_fields, "model_calls_per_minute"]

    def monthly_spend(self, obj: Budget) -> budgets.MonthlySpend:
        return budgets.monthly_spend(obj.tenant, obj.monthly_paise)


@admin.register(Platform)
class PlatformAdmin(SpendAdmin):
    audit_name = "platform"
    list_display = ["__str__", "monthly_limit", *SpendAdmin.readonly_fields, "inr_per_usd"]

    def monthly_spend(self, obj: Platform) -> budgets.MonthlySpend:
        return budgets.monthly_spend(None, obj.monthly_ceiling_paise)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(ModelPrice)
class ModelPriceAdmin(AuditedAdmin):
    audit_name = "model_price"
    list_display = ["model", "effective_from", "input_usd", "output_usd", "cache_read_usd", "cache_write_usd"]
    ordering = ["model", "-effective_from"]


@admin.register(TrafficClass)
class TrafficClassAdmin(AuditedAdmin):
    audit_name = "traffic_class"
    readonly_fields = ["name", "price_of_the_token_caps"]
    list_display = ["name", "model", "max_model_calls", "hard_cost_cap", "price_of_the_token_caps"]
    ordering = ["max_input_tokens"]

    def hard_cost_cap(self, obj: TrafficClass) -> str:
        return rupees.display(obj.max_cost_paise)

    def price_of_the_token_caps(self, obj: TrafficClass) -> str:
        if (tariff := prices.tariff(obj.model)) is None:
            return "This model has no price, so the built-in planner answers in its place."
        output_tokens = obj.max_output_tokens + tariff.price.thinking_tokens
        micros = tariff.most_micros(input_tokens=obj.max_input_tokens, output_tokens=output_tokens)
        return rupees.display(-(-micros // rupees.MICROS_PER_PAISA))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
