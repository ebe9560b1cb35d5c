import re

from django.urls import reverse

from tenants.models import User
from tests.people import Browser
from tests.refunds.gateways.support import command

PASSWORD = "a long enough phrase"


def link_in(text):
    return re.search(r"/invitations/[\w-]+/[\w-]+/", text)[0]


def create_tenant(slug="kettles", name="Kettle & Co", owner="Asha@example.com", flags=()):
    return link_in(command("create_tenant", f"--name={name}", f"--owner={owner}", *flags, "--", slug)[0])


def join(link, password=PASSWORD):
    browser = Browser()
    return browser, browser.post(link, {"password": password, "again": password})


def error_beside(response, field):
    assert response.status_code == 400
    assert f'id="id_{field}_error"' in response.text
    return " ".join(response.context["form"].errors[field])


class Owner:
    def __init__(self, http, email, slug):
        self.http, self.email, self.slug = http, email, slug

    def get(self, page, *args):
        return self.http.get(reverse(f"onboarding:{page}", args=[self.slug, *args]))

    def post(self, page, *args, query="", **form):
        return self.http.post(reverse(f"onboarding:{page}", args=[self.slug, *args]) + query, form)

    def invite(self, email, *roles):
        return link_in(self.post("team", email=email, roles=roles).context["link"])

    def set_roles(self, email, *roles):
        form = {"roles": roles} if roles else {"remove": ""}
        return self.post("member", User.objects.get(email=email).pk, **form)

    def ticked(self):
        return [step.title for step in self.get("checklist").context["steps"] if step.is_done]
