"""What every settings page does with its form."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from tenants.console import ConsoleRequest, go_to


def posted(request: ConsoleRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def show(request: ConsoleRequest, page: str, form: forms.BaseForm, **context: Any) -> HttpResponse:
    return render(request, f"onboarding/{page}.html", {"form": form, **context}, status=400 if form.errors else 200)


def done(request: ConsoleRequest, page: str, message: str) -> HttpResponse:
    return go_to(request, reverse(f"onboarding:{page}", args=[request.staff.tenant.slug]), message)
