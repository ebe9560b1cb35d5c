from tests.refunds.conftest import fake_servers, razorpay, real, vendors  # noqa: F401
