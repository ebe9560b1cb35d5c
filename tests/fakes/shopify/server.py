"""A stateful stand-in for a Shopify store. Each request is validated and executed against the real Admin schema."""

import base64
import hmac
import json
import secrets
import time
from urllib.parse import parse_qsl

import graphql

from tests.fakes.shopify import schema
from tests.fakes.shopify.store import Store

TOKEN_LIFE_S = 86_400
DEAREST_QUERY = 1_000


class FakeShopify(Store):
    def reset(self):
        super().reset()
        self.keys = {"address": self.domain, "client_id": "dummy_id", "client_secret": "dummy_secret"}
        self.tokens, self.is_of_another_organisation = {}, False
        self.operations, self.mistakes, self.throttled = [], [], 0
        self.unreadable = set()  # orders for which the store has only a 500
        self.set_plan(rate=10**6)

    def set_plan(self, *, rate):
        """Points a second: 100, or on Shopify Plus 1,000."""
        self.rate, self.bucket, self.points, self.counted_at = rate, 20 * rate, 20 * rate, time.time()

    def answer(self, request):
        with self._lock:
            if self.is_down:
                return 503, b"<html>Service unavailable</html>"
            if request.path == "/admin/oauth/access_token":
                return self._grant(dict(parse_qsl(request.body.decode())))
            ends_at, scopes = self.tokens.get(request.headers.get("X-Shopify-Access-Token"), (0, ()))
            if request.path != f"/admin/api/{schema.VERSION}/graphql.json":
                return 404, {"errors": "Not Found"}
            if ends_at <= time.time():
                return self.error(401)
            asked = json.loads(request.body)
            self.operations.append(asked["operationName"])
            if str(asked["variables"].get("id")).rpartition("/")[2] in self.unreadable:
                return self.error(500)
            is_a_change = asked["operationName"] in ("Refund", "Cancel")
            fault = self.faults.popleft() if self.faults and is_a_change else None
            answer = self._execute(asked, scopes) if fault is None or fault.pays else None
        if is_a_change and (meanwhile := self.meanwhile):
            self.meanwhile = None
            meanwhile()
        return answer if fault is None else self.error(fault.status) if fault.status else fault

    def error(self, status):
        if status == 400:  # a refusal comes with 200
            return 200, {"data": {"result": {"userErrors": [{"message": "The payment can't be refunded."}]}}}
        return status, {"errors": "Something went wrong."}

    def event(self, entry):
        return json.dumps({"id": 1, "order_id": int(self.order_of(entry).id)}).encode()

    def sign(self, body, secret=None):
        signature = hmac.digest((secret or self.keys["client_secret"]).encode(), body, "sha256")
        return {"X-Shopify-Hmac-SHA256": base64.b64encode(signature).decode()}

    def sign_up(self, email, *, is_verified=True):
        """Gives the customer's id."""
        id = str(7_000 + len(self.customers))
        self.customers[id] = {"verifiedEmail": is_verified, "defaultEmailAddress": {"emailAddress": email}}
        return id

    def proxied(self, customer_id, **more):
        """The query that the app proxy forwards."""
        given = {"shop": self.domain, "logged_in_customer_id": customer_id, "path_prefix": "/apps/nimbus"}
        given |= {"timestamp": str(int(time.time())), **more}
        message = "".join(sorted(f"{name}={value}" for name, value in given.items()))
        return given | {
            "signature": hmac.new(self.keys["client_secret"].encode(), message.encode(), "sha256").hexdigest()
        }

    def _grant(self, form):
        if form != {"grant_type": "client_credentials"} | {k: v for k, v in self.keys.items() if k != "address"}:
            return 400, {"error": "invalid_client"}
        if self.is_of_another_organisation:
            return 400, b"<html>Oauth error shop_not_permitted</html>"
        self.tokens[token := secrets.token_hex()] = time.time() + TOKEN_LIFE_S, tuple(self.scopes)
        return 200, {"access_token": token, "scope": ",".join(self.scopes), "expires_in": TOKEN_LIFE_S - 1}

    def _execute(self, asked, scopes):
        (document, errors), operation = schema.read(asked["query"]), asked["operationName"]
        if errors or (cost := schema.requested_cost(asked["query"], operation)) > DEAREST_QUERY:
            self.mistakes.append(errors or f"{operation} costs {cost}.")
            return 200, {"errors": [{"message": str(self.mistakes[-1])}]}
        now = time.time()
        self.points, self.counted_at = min(self.points + max(now - self.counted_at, 0) * self.rate, self.bucket), now
        if cost > self.points:
            self.throttled += 1
            answer = {"errors": [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}]}
        else:
            self.variables = asked["variables"]
            result = graphql.execute_sync(
                schema.load(), document, self.root(scopes), variable_values=self.variables, operation_name=operation
            )
            self.mistakes += [error for error in result.errors or () if not error.extensions]
            self.points -= min(schema.objects_in(result.data), cost)
            answer = result.formatted
        status = {"maximumAvailable": self.bucket, "currentlyAvailable": int(self.points), "restoreRate": self.rate}
        return 200, answer | {"extensions": {"cost": {"requestedQueryCost": cost, "throttleStatus": status}}}
