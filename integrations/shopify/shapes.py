"""The answers to the queries in `admin.graphql`."""

from decimal import Decimal
from typing import Annotated, Generic, TypeVar

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field
from pydantic.alias_generators import to_camel

Node = TypeVar("Node")

Number = Annotated[str, BeforeValidator(lambda gid: str(gid).rpartition("/")[2]), Field(pattern=r"^[0-9]{1,20}$")]


class Shape(BaseModel, alias_generator=to_camel):
    pass


class PageInfo(Shape):
    has_next_page: bool = False
    end_cursor: str | None = None


class Page(Shape, Generic[Node]):
    nodes: list[Node]
    page_info: PageInfo = PageInfo()


class Identified(Shape):
    id: Number


class _Amount(Shape):
    amount: Decimal = Field(ge=0, lt=10**13)


class Money(Shape):
    shop_money: _Amount

    @property
    def paise(self) -> int:
        return round(self.shop_money.amount * 100)


class Transaction(Identified):
    kind: str
    status: str
    gateway: str | None
    manual_payment_gateway: bool
    payment_id: str | None
    created_at: AwareDatetime
    amount_set: Money
    parent_transaction: Identified | None


class Units(Shape):
    quantity: int | None
    line_item: Identified


class Refund(Identified):
    note: str | None
    created_at: AwareDatetime | None
    transactions: Page[Identified]
    refund_line_items: Page[Units] = Page(nodes=[])


class Books(Identified):
    """The money of an order, without its goods."""

    currency_code: str
    presentment_currency_code: str
    transactions: list[Transaction]
    refunds: list[Refund]

    @property
    def payments(self) -> list[Transaction]:
        taken = (each for each in self.transactions if each.kind in ("SALE", "CAPTURE") and each.status == "SUCCESS")
        return [each for each in taken if each.amount_set.paise]

    @property
    def currency(self) -> str:
        return self.presentment_currency_code if self.currency_code == "INR" else self.currency_code


class _TaxLine(Shape):
    price_set: Money


class _Discount(Shape):
    allocated_amount_set: Money


class _Product(Shape):
    tags: list[str]


class Taxed(Shape):
    tax_lines: list[_TaxLine]

    @property
    def tax_paise(self) -> int:
        return sum(line.price_set.paise for line in self.tax_lines)


class Line(Identified, Taxed):
    title: str
    variant_title: str | None
    sku: str | None
    quantity: int
    is_gift_card: bool
    product: _Product | None
    original_total_set: Money
    discount_allocations: list[_Discount]


class ShippingLine(Taxed):
    discounted_price_set: Money


class Tracking(Shape):
    company: str | None = None
    number: str | None = None
    url: str | None = None


class Fulfillment(Identified):
    status: str
    display_status: str | None
    created_at: AwareDatetime
    delivered_at: AwareDatetime | None
    tracking_info: list[Tracking]
    fulfillment_line_items: Page[Units]


class _Customer(Shape):
    first_name: str | None
    last_name: str | None


class Order(Books):
    name: str
    email: str | None
    test: bool
    processed_at: AwareDatetime
    updated_at: AwareDatetime
    cancelled_at: AwareDatetime | None
    display_financial_status: str | None
    taxes_included: bool
    customer: _Customer | None
    total_price_set: Money
    line_items: Page[Line]
    shipping_lines: Page[ShippingLine]
    fulfillments: list[Fulfillment]


class Changed(Identified):
    updated_at: AwareDatetime
