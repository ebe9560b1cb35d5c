from tests.fakes.shopify.server import FakeShopify

__all__ = ["FakeShopify"]
