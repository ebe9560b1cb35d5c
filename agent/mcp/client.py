"""The agent's one long-lived MCP client, on an event loop of its own, with a synchronous face."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar, cast

import mcp_types as types
from django.conf import settings
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client

from agent.mcp import server
from agent.phases import Call
from agent.tools.spec import Binding, Result, failure
from tenants import database

logger = logging.getLogger(__name__)

CONNECT_TIMEOUT_S = 30
READ_TIMEOUT_S = 10

Value = TypeVar("Value")


class ToolClient:
    def __init__(self, transport: str) -> None:
        self.owner = (os.getpid(), transport)
        self.is_broken = False
        self._listings: dict[str, list[types.Tool]] = {}
        self._citation_rules: dict[str, str] = {}
        connected: Future[Client] = Future()
        threading.Thread(target=asyncio.run, args=[self._stay_connected(connected)], daemon=True).start()
        self._client = connected.result(CONNECT_TIMEOUT_S)

    def list_tools(self, binding: Binding, region: str) -> list[types.Tool]:
        """The listing holds nothing of a tenant or a customer but the region, so it is kept by region."""
        if region not in self._listings:
            self._listings[region] = self._wait(self._client.list_tools(meta=_meta(binding))).tools
        return self._listings[region]

    def citation_rules(self, binding: Binding, policy_uri: str) -> str:
        """They follow the policy's text in its resource, and unlike it they change only with the code."""
        if policy_uri not in self._citation_rules:
            _, rules = self._wait(self._client.read_resource(policy_uri, meta=_meta(binding))).contents
            assert isinstance(rules, types.TextResourceContents)
            self._citation_rules[policy_uri] = rules.text
        return self._citation_rules[policy_uri]

    def call_all(self, binding: Binding, calls: Sequence[tuple[Call, float]]) -> list[Result]:
        """Run calls at the same time, each within its own seconds, and wait for every one."""

        async def together() -> list[Result]:
            return await asyncio.gather(*(self._call(binding, call, timeout_s) for call, timeout_s in calls))

        return self._wait(together(), max(timeout_s for _, timeout_s in calls) + READ_TIMEOUT_S)

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._closing.set)

    async def _call(self, binding: Binding, call: Call, timeout_s: float) -> Result:
        try:
            async with asyncio.timeout(timeout_s):
                answer = await self._client.call_tool(call.tool, dict(call.args), meta=_meta(binding))
        except TimeoutError:
            return failure("timeout", f"{call.tool} did not answer in time.")
        except MCPError as error:
            self._note(error)
            return failure("unavailable", "The tool server could not be reached.")
        return dict(answer.structured_content or failure("internal_error", "The tool gave no result."))

    async def _stay_connected(self, connected: Future[Client]) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        try:
            # No response cache: the SDK's is keyed without the binding, so it would cross tenants.
            async with Client(_target(self.owner[1]), cache=None, validate_tool_results=False) as client:
                connected.set_result(client)
                await self._closing.wait()
        except Exception as error:
            if not connected.done():
                connected.set_exception(error)
        finally:
            self.is_broken = True

    def _wait(self, work: Coroutine[Any, Any, Value], timeout_s: float = READ_TIMEOUT_S) -> Value:
        database.release_connection()  # or waiting turns could hold every connection that their tools need
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop).result(timeout_s)
        except MCPError as error:
            self._note(error)
            raise

    def _note(self, error: MCPError) -> None:
        logger.warning("The tool server failed: %s", error)
        self.is_broken |= error.code == types.CONNECTION_CLOSED


_shared: ToolClient | None = None
_connecting = threading.Lock()


def shared() -> ToolClient:
    """Connects on first use, and again after a fork or once a stdio server has died."""
    global _shared
    transport = settings.NIMBUS_MCP_TRANSPORT
    with _connecting:
        if _shared is None or _shared.is_broken or _shared.owner != (os.getpid(), transport):
            if _shared:
                _shared.close()
            _shared = ToolClient(transport)
        return _shared


def _target(transport: str) -> Any:
    if transport == "memory":
        return server.build(server.AgentHost())
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "django", "mcp", "--for-agent"],
        env=dict(os.environ),  # a child gets no settings otherwise
    )
    return stdio_client(command, errlog=cast(Any, sys.__stderr__))  # Celery's stderr has no file number


def _meta(binding: Binding) -> Any:
    return {server.BINDING_KEY: binding.model_dump(mode="json", exclude_defaults=True)}
