from tests.refunds.conftest import razorpay, real  # noqa: F401
