"""Generated requests against every route of the OpenAPI description: no 500, and no reply that it does not describe."""

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests import servers
from tests.conftest import SURESH_ASKS

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def test_the_description_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "openapi.yaml")

    assert "/api/v1/orders" in (tmp_path / "openapi.yaml").read_text()


@pytest.mark.slow
def test_every_reply_matches_the_description(install):
    with install.serving(NIMBUS_PRIVATE_HOSTS="127.0.0.1"):
        shop = install.shop()
        suresh, lead = shop.chat("suresh@example.com"), shop.staff("finance_lead")
        suresh.refund(SURESH_ASKS)
        real_ids = {"session_id": suresh.id, "slug": "nimbuspay", "packet_id": lead.pending()["id"]}
        cookies = "; ".join(f"{name}={value}" for name, value in lead.http.cookies.items())
        credentials = {
            "merchant": {"Authorization": shop.http.headers["Authorization"]},
            "customer": {"Authorization": suresh.http.headers["Authorization"]},
            "staff": {"Cookie": cookies, "X-CSRFToken": lead.http.cookies["csrftoken"]},
        }
        schema = schemathesis.openapi.from_url(f"{install.url}/api/v1/openapi.json")
        operations = [result.ok() for result in schema.get_all_operations()]

        for operation in operations:
            if operation.path.endswith("/events"):  # its answer does not end
                continue
            # Any text is a valid id in a path, so with no other input no request can be wrong.
            takes_input = operation.body or any(each.location != "path" for each in operation.iter_parameters())
            for mode in schemathesis.GenerationMode if takes_input else [schemathesis.GenerationMode.POSITIVE]:
                try_out(operation, mode, real_ids, credentials.get(operation.tags[0], {}))

    assert len(operations) >= 10


def try_out(operation, mode, real_ids, headers):
    @given(operation.as_strategy(generation_mode=mode))
    @settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def check(case):
        case.path_parameters = {name: real_ids.get(name, value) for name, value in case.path_parameters.items()}
        case.cookies = {}
        if isinstance(case.body, dict) and "url" in case.body:  # a made-up host may be somebody's
            case.body["url"] = f"http://127.0.0.1:{servers.free_port()}/"
        case.call_and_validate(headers=headers, checks=CHECKS)

    check()
