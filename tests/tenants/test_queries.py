"""Queries that are compiled once must answer exactly as Django's own do, whatever values follow the first."""

from contextlib import closing
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import (
    DataError,
    IntegrityError,
    NotSupportedError,
    OperationalError,
    ProgrammingError,
    connection,
    models,
    transaction,
)
from django.db.models import F, Q
from django.db.models.sql import Query
from django.db.transaction import TransactionManagementError
from django.utils import timezone
from django_scopes import ScopeError, scope
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from refunds.models import Customer, Order, Payment
from tenants import queries
from tenants.models import IdempotencyRecord, Tenant
from tenants.queries import libpq
from tenants.scope import tenant_scope
from tests.conftest import WEDNESDAY_MORNING

one_of = st.sampled_from
numbers = one_of(["448100", "339182", "882741", "", "%", "4481_0", "a'b"])
paise = one_of([0, 6_400_00, 4_27_000_00, -1, 2**40, 2**70])
moments = st.integers(0, 30).map(lambda days: WEDNESDAY_MORNING - timedelta(days=days))
lookups = st.one_of(
    st.tuples(one_of(["number", "number__gt", "number__iexact", "number__contains", "number__startswith"]), numbers),
    st.tuples(one_of(["total_paise", "total_paise__lte", "payments__captured_paise__gt"]), paise),
    st.tuples(one_of(["placed_at", "placed_at__lt", "placed_at__gte"]), moments),
    st.tuples(one_of(["placed_at__date", "customer__since__lt"]), moments.map(datetime.date)),
    st.tuples(st.just("number__in"), st.lists(numbers | st.none(), max_size=3)),
    st.tuples(one_of(["customer__always_review", "disputes__isnull"]), st.booleans()),
    st.tuples(st.just("customer__erased_at"), st.none() | moments),
    st.tuples(st.just("customer__email"), one_of(["priya@example.com", "suresh@example.com"])),
)
conditions = st.recursive(
    lookups.map(Q), lambda inner: inner.map(Q.__invert__) | st.builds(Q.__or__, inner, inner), max_leaves=3
)
filters = st.lists(st.tuples(one_of(["filter", "exclude"]), conditions), max_size=2)
endings = one_of(
    [
        lambda rows: [(row.pk, row.placed_at) for row in rows.order_by("-placed_at", "pk")],
        lambda rows: [row.customer.since for row in rows.select_related("customer").order_by("pk")[:2]],
        lambda rows: list(rows.order_by("number").values_list("number", "placed_at", "customer__always_review")),
        lambda rows: sorted(rows.values_list("placed_at", flat=True)),
        lambda rows: (rows.first(), rows.last(), rows.order_by("-number").last(), rows.exists(), rows.count()),
        lambda rows: [(row.number, row.customer.email, row.status) for row in rows.only("number").order_by("pk")],
        lambda rows: rows.get(),
        lambda rows: rows.get(number__in=iter(["448100"])),
        lambda rows: list(deepcopy(rows).order_by("pk")),
    ]
)


def outcome(rows, steps, ending):
    for name, condition in steps:
        rows = getattr(rows, name)(condition)
    try:
        return ending(rows)
    except (Order.DoesNotExist, Order.MultipleObjectsReturned) as error:
        return type(error)


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(filters, endings, one_of(["Asia/Kolkata", "Pacific/Honolulu"]))
def test_every_answer_is_djangos_own(tenant, steps, ending, zone):
    with timezone.override(zone):
        djangos = models.QuerySet(Order).filter(tenant=tenant)
        assert outcome(Order.objects.all(), steps, ending) == outcome(djangos, steps, ending)


def test_a_shape_is_compiled_once_and_serves_each_tenant_its_own_rows(tenant, monkeypatch):
    def total(number):
        return Order.objects.filter(number=number).values_list("total_paise", flat=True).first()

    acme = Tenant.objects.get(slug="acme")
    assert total("448100") == 6_400_00
    monkeypatch.delattr(Query, "get_compiler")

    assert total("882741") == 4_27_000_00
    with tenant_scope(acme):
        assert (total("448100"), total("882741")) == (75_000_00, None)
    with scope(tenant=None), pytest.raises(ScopeError):
        total("448100")


def test_a_related_manager_knows_its_owner_and_a_change_is_seen_at_once(tenant):
    priya = Customer.objects.get(email="priya@example.com")
    assert priya.orders.get().customer is priya

    priya.orders.update(total_paise=F("total_paise") + 1)

    assert priya.orders.get().total_paise == 6_400_01


def test_djangos_refusals_stand(tenant):
    with pytest.raises(TypeError, match="_connector"):
        Order.objects.filter(number="1", _connector="OR")
    with pytest.raises(ValueError, match='Must be "Customer" instance'):
        list(Order.objects.filter(customer=tenant))


@pytest.mark.postgres_only
def test_a_lock_is_taken_every_time_and_only_in_a_transaction(tenant, django_assert_num_queries):
    for _ in range(2):
        with transaction.atomic(), django_assert_num_queries(1) as ran:
            Order.objects.select_for_update(no_key=True).get(number="448100")
        assert ran[0]["sql"].endswith("FOR NO KEY UPDATE")
    assert not connection.in_atomic_block
    with pytest.raises(TransactionManagementError):
        Order.objects.select_for_update(no_key=True).get(number="448100")


def test_a_row_is_saved_as_django_would_save_it(tenant):
    order, at = Order.objects.get(number="448100"), datetime(2026, 1, 2, 3, 4, 5, 6, UTC)
    payment = Payment.objects.create(order=order, reference="pay_é'%s", captured_paise=5_00, captured_at=at)
    payment.held_paise, payment.captured_paise = 1_00, 9_00
    payment.save(update_fields=["held_paise"])
    payment.held_paise = F("held_paise") + 1
    payment.save(update_fields=["held_paise"])
    order.customer.since = date(2020, 2, 29)
    order.customer.save()

    saved = models.QuerySet(Payment).values_list(
        "tenant", "reference", "captured_at", "captured_paise", "held_paise", "order__customer__since"
    )
    assert saved.get(pk=payment.pk) == (tenant.pk, "pay_é'%s", at, 5_00, 1_01, date(2020, 2, 29))


def test_a_row_is_inserted_only_if_new_and_the_transaction_goes_on(tenant):
    with transaction.atomic():
        first, second = IdempotencyRecord(key="once", result={"n": 1}), IdempotencyRecord(key="once", result={"n": 2})

        assert (first.insert_if_new(), second.insert_if_new()) == (True, False)
        assert IdempotencyRecord.objects.values_list("pk", "tenant", "result").get(key="once") == (
            first.pk,
            tenant.pk,
            {"n": 1},
        )
    with scope(tenant=None), pytest.raises(ScopeError):
        IdempotencyRecord(key="twice", result={}).insert_if_new()


def test_a_statement_keeps_to_djangos_transactions_and_errors(tenant):
    def record(key):
        return IdempotencyRecord.objects.create(key=key, result={})

    record("kept")
    with pytest.raises(IntegrityError), transaction.atomic():
        [record(key) for key in ("undone", "kept")]
    with transaction.atomic():
        record("kept_too")
        with pytest.raises(IntegrityError), transaction.atomic():
            record("kept")

    assert sorted(IdempotencyRecord.objects.values_list("key", flat=True)) == ["kept", "kept_too"]


@pytest.mark.postgres_only
class TestPreparedStatements:
    @pytest.fixture(autouse=True)
    def new_connection(self, tenant):
        connection.close()

    def prepared(self):
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            return [statement for (statement,) in cursor]

    def test_each_is_prepared_once_and_only_so_many_are_kept(self, monkeypatch):
        monkeypatch.setattr(libpq, "MOST_PREPARED", 2)
        for word in ("a", "it's 100%"):
            assert queries.run("SELECT %s || '%%'", [word]).rows == [(f"{word}%",)]
        assert self.prepared() == ["SELECT $1 || '%'"]

        assert [queries.run(f"SELECT {n}", []).rows for n in (1, 2, 1)] == [[(1,)], [(2,)], [(1,)]]
        assert len(self.prepared()) == 2

    def test_text_is_never_cut_short_at_a_nul(self):
        with pytest.raises(DataError):
            queries.run("SELECT %s", ["a\0b"])

    def test_one_that_a_migration_has_spoilt_fails_once(self):
        queries.run("CREATE TEMPORARY TABLE changing AS SELECT 1 AS n", [])
        queries.run("SELECT n FROM changing", [])
        queries.run("ALTER TABLE changing ALTER n TYPE text", [])

        with pytest.raises(NotSupportedError):
            queries.run("SELECT n FROM changing", [])
        assert queries.run("SELECT n FROM changing", []).rows == [("1",)]

    def test_one_that_the_server_has_forgotten_fails_once(self):
        queries.run("SELECT 1", [])
        with connection.cursor() as cursor:
            cursor.execute("DEALLOCATE ALL")

        with pytest.raises(ProgrammingError, match="does not exist"):
            queries.run("SELECT 1", [])
        assert queries.run("SELECT 1", []).rows == [(1,)]

    def test_a_pooler_that_swaps_sessions_never_runs_another_clients_statement(self):
        with closing(connection.copy()) as other, pytest.MonkeyPatch.context() as patch:
            queries.run("SELECT 100 + %s", [1])
            queries.run("SELECT 100 - %s", [1], other)
            patch.setattr(connection.connection.statements, "_libpq", other.connection.pgconn)

            with pytest.raises(ProgrammingError, match="does not exist"):
                queries.run("SELECT 100 + %s", [1])

    def test_a_lost_connection_is_an_operational_error(self):
        for _ in range(2):
            with pytest.raises(OperationalError):
                queries.run("SELECT pg_terminate_backend(pg_backend_pid())", [])
        connection.close()


def test_a_moment_comes_back_as_django_gives_it(tenant):
    ours, djangos = Order.objects.first(), models.QuerySet(Order).get(pk=Order.objects.first().pk)

    assert repr(ours.placed_at) == repr(djangos.placed_at)
