"""Shopify's real Admin schema, from Shopify's own npm package. It is fetched once, into `build/`, and never run."""

import gzip
import hashlib
import json
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import graphql

from tests import servers

PACKAGE = "@shopify/dev-mcp@1.16.0"
SHA256 = "4663c79229028e98f825a09d5f04ec6c3736331b740ce50260f9ffac10709474"
VERSION = "2026-10"
KEPT = Path(__file__).resolve().parents[3] / "build" / f"shopify-admin-{VERSION}.json.gz"


@cache
def load():
    if not KEPT.exists():
        _fetch()
    return graphql.build_client_schema(json.loads(gzip.decompress(KEPT.read_bytes()))["data"], assume_valid=True)


@cache
def read(document):
    """The parsed document, and whatever the schema has against it."""
    parsed = graphql.parse(document)
    return parsed, graphql.validate(load(), parsed)


@cache
def requested_cost(document, operation):
    """An object costs 1, a connection 2 and its page's size in nodes, and a mutation 10."""
    definitions = {each.name.value: each for each in read(document)[0].definitions}

    def cost(selections, size=1):
        total = 0
        for each in selections.selections:
            if isinstance(each, graphql.FragmentSpreadNode):
                total += cost(definitions[each.name.value].selection_set, size)
            elif each.selection_set and each.name.value != "pageInfo":
                first = next((int(a.value.value) for a in each.arguments or () if a.name.value == "first"), 1)
                total += (size if each.name.value == "nodes" else 1) * (1 + cost(each.selection_set, first))
        return total

    is_mutation = definitions[operation].operation == graphql.OperationType.MUTATION
    return cost(definitions[operation].selection_set) + 10 * is_mutation


def objects_in(answer):
    if isinstance(answer, dict):
        return 1 + objects_in([value for name, value in answer.items() if name != "pageInfo"])
    return sum(map(objects_in, answer)) if isinstance(answer, list) else 0


def _fetch():
    KEPT.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=KEPT.parent) as folder:
        subprocess.run(
            [servers.program("npm"), "pack", "--silent", "--ignore-scripts", PACKAGE], cwd=folder, check=True
        )
        [archive] = Path(folder).glob("*.tgz")
        assert hashlib.sha256(archive.read_bytes()).hexdigest() == SHA256, f"{PACKAGE} is not the one that was pinned."
        with tarfile.open(archive) as package:
            whole = Path(folder, "schema")
            whole.write_bytes(package.extractfile(f"package/dist/data/admin_{VERSION}.json.gz").read())
        whole.replace(KEPT)  # in one step, since several processes of tests may fetch at once
