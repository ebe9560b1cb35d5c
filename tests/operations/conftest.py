from tests.refunds.gateways.conftest import fake_servers, razorpay, real, vendors  # noqa: F401
