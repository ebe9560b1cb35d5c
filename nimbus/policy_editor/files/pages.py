"""Downloading a version, and starting a draft from a file or a starter."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from nimbus.onboarding import starters
from nimbus.policy_editor import drafts
from nimbus.policy_editor.files import loading, reading, writing
from refunds.models import Policy
from refunds.models.policy import Draft
from refunds.policy import versions as policy_versions
from tenants.access.staff import Permission, Staff
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.errors import Refused


class FileForm(forms.Form):
    file = forms.FileField(
        label="Policy file",
        widget=forms.FileInput({"accept": ".yaml,.yml"}),
        help_text=f"YAML, up to {reading.LARGEST_FILE_BYTES // 1000} kB. A key that is left out keeps its value.",
    )

    def start(self, author: Staff) -> Draft:
        return loading.as_draft(reading.read(self.cleaned_data["file"]), author)


class StarterForm(forms.Form):
    starter = forms.ChoiceField(
        label="What you sell", choices=starters.CHOICES, initial=starters.DEFAULT, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        in_force = policy_versions.in_force() or [Policy()]
        choices = [(f"{each.region} {each.tier}", f"{each.get_region_display()}, {each.tier}") for each in in_force]
        self.fields["policy"] = forms.ChoiceField(label="In place of", choices=choices)

    def start(self, author: Staff) -> Draft:
        starter = starters.STARTERS[self.cleaned_data["starter"]]
        region, tier = self.cleaned_data["policy"].split()
        return drafts.start_with(author, region=region, tier=tier, markdown=starter.text, **starter.figures)


@console_view(Permission.EDIT_POLICY)
def start_from(request: ConsoleRequest) -> HttpResponse:
    is_post, is_starter = request.method == "POST", "policy" in request.POST
    by_starter = StarterForm(request.POST if is_starter else None)
    by_file = FileForm(request.POST, request.FILES) if is_post and not is_starter else FileForm()
    form, status = by_starter if is_starter else by_file, 400 if is_post else 200
    if form.is_valid():
        try:
            draft = form.start(request.staff)
        except Refused as refusal:
            form.add_error("policy" if is_starter else "file", refusal.message)
            status = refusal.status
        else:
            url = reverse("policy:draft", args=[request.staff.tenant.slug, draft.pk])
            return go_to(request, url, "This is a draft. It is not in force yet.")
    choices = list(zip(by_starter["starter"], starters.STARTERS.values(), strict=True))
    context = {"by_starter": by_starter, "by_file": by_file, "starters": choices}
    return render(request, "policy/start_from.html", context, status=status)


@console_view()
def download(request: ConsoleRequest, policy_id: int) -> HttpResponse:
    policy = get_object_or_404(Policy.objects.select_related("document"), pk=policy_id)
    name = f"policy-{policy.region}-{policy.tier}-{policy.version}.yaml".lower()
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(writing.as_yaml(policy), content_type="application/yaml; charset=utf-8", headers=headers)
