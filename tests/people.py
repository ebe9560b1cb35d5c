"""The three kinds of caller, each using the real URLs: a merchant's server, a customer and a member of staff."""

import itertools
from datetime import timedelta

import jwt
from django.test import Client
from django.utils import timezone
from django_scopes import scope

from tenants.models import User

_ids = itertools.count(1)


class Browser(Client):
    def request(self, **request):
        # A real request starts with no tenant in scope, whatever the test around it has.
        with scope(tenant=None):
            return super().request(**request)

    def post_json(self, path, body=None):
        return self.post(path, body if body is not None else {}, content_type="application/json")


def expect(response, *statuses):
    assert response.status_code in statuses, response.content.decode()
    return response.json()


def error_code(response, status):
    error = expect(response, status)["error"]
    assert error["message"]
    return error["code"]


def order_body(order_id, amount_paise, *, email="meera@example.com", days_ago=3, **more):
    return {
        "order_id": order_id,
        "placed_at": (timezone.now() - timedelta(days=days_ago)).isoformat(),
        "status": "delivered",
        "customer": {"email": email},
        "payments": [{"id": f"pay_{order_id}", "amount_paise": amount_paise}],
        **more,
    }


class Shop:
    def __init__(self, slug, credentials):
        self.slug, self.credentials = slug, credentials
        self.http = self.connect({"Authorization": f"Api-Key {credentials['api_key']}"})

    def connect(self, headers):
        return Browser(headers=headers)

    def post_order(self, order_id, amount_paise, **more):
        return expect(self.http.post_json("/api/v1/orders", order_body(order_id, amount_paise, **more)), 200, 201)

    def refunds(self, order_id=None):
        return self._list("refunds", order_id)

    def statuses(self, order_id):
        return [refund["status"] for refund in self.refunds(order_id)]

    def payouts(self, order_id=None):
        return self._list("sandbox/payouts", order_id)

    def paid(self, order_id=None):
        """The amounts in the gateway's own book."""
        return [payout["amount_paise"] for payout in self.payouts(order_id)]

    def audit(self, order_id=None, action=None):
        return [event for event in self._list("audit", order_id) if action in (None, event["action"])]

    def token(self, email, **claims):
        claims = {"iss": self.slug, "sub": email, "exp": timezone.now() + timedelta(days=400), **claims}
        return jwt.encode({k: v for k, v in claims.items() if v is not None}, self.credentials["widget_secret"])

    def chat(self, email="meera@example.com"):
        return Chat(self.connect({"Authorization": f"Bearer {self.token(email)}"}))

    def staff(self, role):
        return Staff(self.slug, self.credentials["staff"][role]["email"])

    def _list(self, route, order_id):
        page = expect(self.http.get(f"/api/v1/{route}", {"order_id": order_id} if order_id else {}), 200)
        results = page["results"]
        while page["next"]:
            page = expect(self.http.get(page["next"]), 200)
            results += page["results"]
        return results


class Chat:
    def __init__(self, http):
        self.http = http
        self.id = expect(http.post_json("/api/v1/conversations"), 201)["id"]
        self.url = f"/api/v1/conversations/{self.id}"

    def send(self, text, client_id=None):
        return self.http.post_json(f"{self.url}/messages", {"text": text, "client_id": client_id or f"m{next(_ids)}"})

    def say(self, text):
        """Send a message, and return the last thing that the customer is told."""
        expect(self.send(text), 202)
        return self.last_reply

    def read(self):
        return expect(self.http.get(self.url), 200)

    @property
    def replies(self):
        return [message["text"] for message in self.read()["messages"] if message["role"] != "customer"]

    @property
    def last_reply(self):
        return self.replies[-1]

    @property
    def proposal(self):
        proposals = [message["proposal"] for message in self.read()["messages"] if "proposal" in message]
        assert proposals, self.replies
        return proposals[-1]

    def tap(self, accept=True, proposal=None):
        body = {"refund_id": (proposal or self.proposal)["refund_id"], "accept": accept}
        return self.http.post_json(f"{self.url}/confirmations", body)

    def refund(self, text):
        """Ask, and confirm what is proposed."""
        self.say(text)
        return expect(self.tap(), 200)


class Staff:
    def __init__(self, slug, email):
        self.email, self.url = email, f"/api/v1/tenants/{slug}/approvals"
        self.http = Browser()
        self.http.force_login(User.objects.get(email=email))

    def approvals(self, status="pending"):
        return expect(self.http.get(self.url, {"status": status}), 200)["results"]

    def pending(self, order_id=None):
        [approval] = [approval for approval in self.approvals() if order_id in (None, approval["order_id"])]
        return approval

    def decide(self, decision, approval=None, **body):
        approval = approval or self.pending()
        body = {"decision": decision, "revision": approval["revision"], "note": "Checked with the bank.", **body}
        return self.http.post_json(f"{self.url}/{approval['id']}/decisions", body)

    def approve(self, approval=None, **body):
        return self.decide("approve", approval, **body)

    def edit(self, amount_paise, approval=None, **body):
        return self.decide("edit", approval, amount_paise=amount_paise, **body)

    def reject(self, approval=None, **body):
        return self.decide("reject", approval, **{"customer_reason": "We found one charge only.", **body})
