import pytest

from tests.nimbus.onboarding.support import Owner, create_tenant, join


@pytest.fixture
def owner(shop):
    """NimbusPay's."""
    person = shop.staff("owner")
    return Owner(person.http, person.email, "nimbuspay")


@pytest.fixture
def asha(db):
    """The owner of a new tenant, who has just joined it."""
    return Owner(join(create_tenant())[0], "asha@example.com", "kettles")
