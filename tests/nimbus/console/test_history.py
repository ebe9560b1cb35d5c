import sqlite3
from contextlib import closing

import pytest

pytestmark = pytest.mark.slow


def test_the_demo_has_a_month_of_varied_history_on_one_sound_chain_and_loads_it_once(install):
    def column(query):
        with closing(sqlite3.connect(install.folder / "nimbus.sqlite3")) as database:
            ours = "tenant_id = (SELECT id FROM tenants_tenant WHERE slug = 'initech')"
            return [row[0] for row in database.execute(query.format(ours=ours))]

    events = "SELECT julianday(at) FROM tenants_auditevent WHERE {ours} ORDER BY seq"
    days = column(events)

    assert days == sorted(days)
    assert 28 < days[-1] - days[0] < 32
    assert set(column("SELECT status FROM refunds_refund WHERE {ours}")) == {
        "processed",
        "denied",
        "rejected",
        "awaiting_approval",
    }
    assert set(column("SELECT kind FROM approvals_decision WHERE {ours}")) == {"approve", "first", "edit", "reject"}
    assert column("SELECT id FROM refunds_refund WHERE NOT {ours}") == []
    assert "events verified" in install.run("verify_audit", "--tenant", "initech").stdout

    assert install.run("load_demo").returncode == 0
    assert column(events) == days
