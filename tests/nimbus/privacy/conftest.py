import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.urls import reverse

from refunds.models import Customer


def url(name, *args):
    return reverse(name, args=["nimbuspay", *args])


class Owner:
    def __init__(self, staff):
        self.http, self.email = staff.http, staff.email

    def erase(self, address, typed=None):
        customer = Customer.objects.get(email=address)
        return self.http.post(url("privacy:erase", customer.pk), {"confirmation": typed or address})

    def keep_chats_for(self, days):
        return self.http.post(url("privacy:retention"), {"days": days, "is_whole": "True"})

    def page(self, name, *args):
        response = self.http.get(url(name, *args))
        assert response.status_code == 200
        return response.text


@pytest.fixture
def owner(shop):
    return Owner(shop.staff("owner"))


def scan(*words):
    """Where any of these words is: in raw SQL over every column of every table and tenant, and in the cache."""
    labels = {model._meta.db_table: model._meta.label for model in apps.get_models()}
    cells = [("cache", pickled) for pickled in cache._cache.values()]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [f"{labels.get(table, table)}.{column[0]}" for column in cursor.description]
            cells += [cell for row in cursor.fetchall() for cell in zip(columns, row, strict=True)]
    return {place for place, value in cells if any(word.lower() in str(value).lower() for word in words)}
