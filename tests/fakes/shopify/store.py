"""What the fake store does for each field of a query or a mutation, and what its staff can do by hand."""

import re
import time
from datetime import datetime
from decimal import Decimal

from graphql import GraphQLError

from tests.fakes.shopify import orders
from tests.fakes.shopify.orders import Line, Order, Refund, Sale, connection, number_in
from tests.fakes.vendor import Vendor

SCOPES = ("read_orders", "write_orders", "read_customers", "read_products", "read_fulfillments")


def refusal(message, errors="userErrors"):
    return {errors: [{"message": message}]}


class Store(Vendor):
    name, refund_prefix, domain = "shopify", "txn", "kettles.myshopify.com"

    def reset(self):
        super().reset()
        self.orders, self.customers, self.subscriptions = {}, {}, []
        self.scopes, self.shows_customers, self.currency = list(SCOPES), True, "INR"
        self.storefront, self.largest_page = "https://kettles.example", 250
        self.gateway = None  # the fake of Razorpay, if that is behind the store
        self.hides_refunds = self.cancels_later = False
        self.refuses = ""  # what to say to the next refund

    def sell(self, name="#1001", lines=None, *, is_cash=False, taken_paise=None, **more):
        """Paid in full by one sale, called `pay_1001`, unless `sales` says otherwise."""
        order = Order(name, lines or [Line("Kettle", 6_400_00)], **more)
        if "sales" not in more:
            gateway = "Cash on Delivery (COD)" if is_cash else "1 Razorpay"
            order.sales = [Sale(f"pay_{name.lstrip('#')}", order.total, gateway, is_cash)]
        for sale in order.sales:
            self.capture(sale.name, sale.paise)
            if self.gateway and not sale.is_cash:
                about = {"created_at": int(order.placed), "notes": {"shopify_order_id": f"r{sale.id}"}}
                self.gateway.capture(sale.name, taken_paise or sale.paise, email=order.email, **about)
        self.orders[order.id] = order
        return order

    def order_of(self, entry):
        return next(order for order in self.orders.values() if entry.payment in [sale.name for sale in order.sales])

    def refund_by_hand(self, order, paise, **record):
        entries = [self._pay_back(order.sales[0], paise)] if paise else []
        order.refunds.append(Refund(entries, **record))
        order.touch()

    def cancel(self, order):
        """As Shopify does, it takes the goods off by a refund of no money."""
        order.cancelled = time.time()
        self.refund_by_hand(order, 0, units={line.id: order.refundable(line) for line in order.lines})

    def _pay_back(self, sale, paise):
        entry = self.refund(sale.name, paise)
        if self.gateway and not sale.is_cash:
            if self.gateway.fits(sale.name, paise):
                self.gateway.refund(sale.name, paise)
            else:
                entry.status = "failed"
        return entry

    def root(self, scopes):
        def needing(scope, resolve):
            def guarded(info, **arguments):
                if scope not in scopes and scope.replace("read_", "write_") not in scopes:
                    raise denied(info)
                return resolve(info, **arguments)

            return guarded

        return {
            "shop": {
                "name": "Kettle & Co",
                "currencyCode": self.currency,
                "myshopifyDomain": self.domain,
                "primaryDomain": {"url": self.storefront},
            },
            "currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in scopes]},
            "order": needing("read_orders", lambda info, id: self._view(self._visible(id))),
            "orders": needing("read_orders", self._list),
            "customer": needing("read_customers", lambda info, id: self.customers.get(number_in(id))),
            "webhookSubscriptions": self._subscriptions,
            "webhookSubscriptionCreate": self._subscribe,
            "refundCreate": needing("write_orders", self._refund_once),
            "orderCancel": needing("write_orders", self._cancel),
            "orderUpdate": needing("write_orders", self._update),
            "tagsAdd": needing("write_orders", self._tag),
        }

    def _is_visible(self, order):
        return "read_all_orders" in self.scopes or time.time() - order.placed < 60 * 86_400

    def _visible(self, global_id):
        order = self.orders.get(number_in(global_id))
        return order if order and self._is_visible(order) else None

    def _view(self, order):
        def personal(value):
            def resolve(info):
                if not self.shows_customers:
                    raise denied(info)
                return value

            return resolve

        return order and orders.view(order, personal=personal, refunds=[] if self.hides_refunds else order.refunds)

    def _list(self, info, query=None, **paging):
        refunded = " AND (financial_status:refunded OR financial_status:partially_refunded)"
        asked = re.fullmatch(rf"(?:updated_at:>='(\S+Z)')?({re.escape(refunded)})?", query or "")
        assert asked, f"The fake can't search for {query}"
        since = datetime.fromisoformat(asked[1]).timestamp() if asked[1] else 0
        found = [order for order in self.orders.values() if order.updated >= since and self._is_visible(order)]
        found = [order for order in found if not asked[2] or "REFUNDED" in order.financial_status(order.refunds)]
        found.sort(key=lambda order: (order.updated, order.id))
        return connection(found, self._view, most=self.largest_page)(info, **paging)

    def _subscriptions(self, info, uri, **paging):
        return connection([{"topic": topic} for topic, to in self.subscriptions if to == uri])(info, **paging)

    def _subscribe(self, info, topic, webhookSubscription):
        if (wanted := (topic, webhookSubscription["uri"])) in self.subscriptions:
            return refusal("Address for this topic has already been taken")
        self.subscriptions.append(wanted)
        return {"userErrors": []}

    def _refund_once(self, info, input):
        [directive] = info.field_nodes[0].directives
        assert directive.name.value == "idempotent", "The directive is compulsory."
        key = self.variables[directive.arguments[0].value.name.value]
        first_input, order = self.replays.get(key, (input, None))
        if first_input != input:
            return refusal("The idempotency key has already been used with other parameters.")
        if order is None:
            order = self._visible(input["orderId"])
            if why := self.refuses or self._refund(order, input):
                return refusal(why)
            self.replays[key] = input, order
        return {"order": self._view(order), "userErrors": []}

    def _refund(self, order, input):
        """Says why not, if it can't."""
        [transaction] = input["transactions"]
        sale = next(sale for sale in order.sales if sale.id == number_in(transaction["parentId"]))
        assert (transaction["kind"], transaction["gateway"], input["notify"]) == ("REFUND", sale.gateway, False)
        paise = int(Decimal(transaction["amount"]) * 100)
        units = {number_in(each["lineItemId"]): each["quantity"] for each in input["refundLineItems"]}
        left = {line.id: order.refundable(line) for line in order.lines}
        if any(not 0 < quantity <= left.get(id, 0) for id, quantity in units.items()):
            return "Quantity cannot refund more items than were purchased"
        if not self.fits(sale.name, paise):
            return "Refund amount is greater than net payment received"
        order.refunds.append(
            Refund([self._pay_back(sale, paise)], units, input["shipping"]["fullRefund"], input["note"])
        )
        order.touch()
        return None

    def _cancel(self, info, **asked):
        order = self._visible(asked["orderId"])
        assert asked["refundMethod"] == {"originalPaymentMethodsRefund": False}, "That would pay the customer too."
        if order.cancelled or order.parcels or self.refuses:
            return refusal(self.refuses or "Cannot cancel this order", "orderCancelUserErrors")
        if not self.cancels_later:
            self.cancel(order)
        return {"orderCancelUserErrors": []}

    def _update(self, info, input):
        self._visible(input["id"]).note = input["note"]
        return {"userErrors": []}

    def _tag(self, info, id, tags):
        order = self._visible(id)
        order.tags = sorted({*order.tags, *tags})
        return {"userErrors": []}


def denied(info):
    return GraphQLError(f"Access denied for {info.field_name} field.", extensions={"code": "ACCESS_DENIED"})
