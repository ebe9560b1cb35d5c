import html
import re

import pytest

from refunds.models.policy import Draft

POLICY = "/console/nimbuspay/policy/"
HTMX = {"HX-Request": "true"}


def words(response, status=200):
    """A page as it reads."""
    assert response.status_code == status, response.content.decode()
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


class Editor:
    """A member of staff at the policy pages, who sends what each page's form holds."""

    def __init__(self, member):
        self.http, self.email = member.http, member.email

    def start(self, region="IN", tier="standard", doc_id=""):
        fields = {"region": region, "tier": tier, "doc_id": doc_id}
        started = self.http.post(f"{POLICY}new/" if tier else f"{POLICY}documents/new/", fields)
        assert started.status_code == 302, words(started, 400)
        return started.url.removesuffix("edit/")

    def form(self, url):
        form = self.http.get(f"{url}edit/").context["form"]
        fields = {field.html_name: field.value() for part in (form, *getattr(form, "rows", ())) for field in part}
        return {name: value for name, value in fields.items() if value is not None and value is not False}

    def save(self, url, form=None, **changes):
        return self.http.post(f"{url}edit/", (form or self.form(url)) | changes)

    def draft(self, region="IN", tier="standard", doc_id="", **changes):
        url = self.start(region, tier, doc_id)
        saved = self.save(url, **changes)
        assert saved.status_code == 302, saved.context["form"].errors
        return url

    def press(self, step, url, revision=None):
        revision = revision or Draft.objects.get(pk=url.split("/")[-2]).revision
        return self.http.post(f"{url}{step}/", {"revision": revision})

    def read(self, url):
        return words(self.http.get(url))

    def what_if(self, url, **query):
        return self.http.get(url, query, headers=HTMX)


@pytest.fixture
def owner(shop):
    return Editor(shop.staff("owner"))


@pytest.fixture
def finance(lead):
    return Editor(lead)
