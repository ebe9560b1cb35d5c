from tests.refunds.conftest import vendors  # noqa: F401
