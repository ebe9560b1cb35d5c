"""The MCP server. It is the SDK's low-level one, because schemas differ by customer and must be strict."""

import asyncio
import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any, Protocol, TypeVar

import mcp_types as types
from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from agent import tools
from agent.mcp import resources
from agent.tools.spec import Binding, BlastRadius, Caller, Result
from tenants import database
from tenants.errors import Refused

NAME = "nimbuspay-refund-tools"
BINDING_KEY = "nimbus/binding"
PROMPT = types.Prompt(
    name="compose_customer_reply",
    description="Word a reply about one refund, from what the ledger says of it.",
    arguments=[types.PromptArgument(name=name, required=True) for name in ("refund_id", "amount_inr", "reason")],
)

Meta = Mapping[str, Any]
Value = TypeVar("Value")

# The ORM is synchronous. These threads also bound how many database connections the tools hold.
_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="tool")


class Host(Protocol):
    """Decides whom a request is for. No tool argument has a say in that."""

    def binding(self, meta: Meta) -> Binding: ...

    def call(self, meta: Meta, name: str, arguments: Mapping[str, Any]) -> Result: ...


class AgentHost:
    """For our own agent, which serves every tenant over one connection and checks the contracts itself."""

    def binding(self, meta: Meta) -> Binding:
        return Binding.model_validate(meta[BINDING_KEY])

    def call(self, meta: Meta, name: str, arguments: Mapping[str, Any]) -> Result:
        return tools.call(self.binding(meta), name, arguments)


def build(host: Host) -> Server:
    async def as_caller(context: ServerRequestContext, work: Callable[[Caller], Value]) -> Value:
        def run() -> Value:
            with tools.acting_for(host.binding(context.meta or {})) as caller:
                return work(caller)

        try:
            return await _in_thread(run)
        except Refused as refusal:
            raise MCPError(types.INVALID_PARAMS, refusal.message) from None

    async def list_tools(context: ServerRequestContext, _: object) -> types.ListToolsResult:
        region = await as_caller(context, lambda caller: caller.customer.region)
        return types.ListToolsResult(tools=[_listing(tool, region) for tool in tools.TOOLS.values()])

    async def call_tool(context: ServerRequestContext, asked: types.CallToolRequestParams) -> types.CallToolResult:
        result = await _in_thread(lambda: host.call(context.meta or {}, asked.name, asked.arguments or {}))
        text = types.TextContent(text=json.dumps(result))
        return types.CallToolResult(content=[text], structured_content=result, is_error="error" in result)

    async def list_resources(context: ServerRequestContext, _: object) -> types.ListResourcesResult:
        uri = await as_caller(context, resources.own_policy_uri)
        policy = types.Resource(name="refund-policy", uri=uri, mime_type="text/markdown")
        return types.ListResourcesResult(resources=[policy])

    async def read_resource(
        context: ServerRequestContext, asked: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        parts = await as_caller(context, lambda caller: resources.read_policy(caller, asked.uri))
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=asked.uri, mime_type="text/markdown", text=p) for p in parts]
        )

    async def list_prompts(*_: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[PROMPT])

    async def get_prompt(context: ServerRequestContext, asked: types.GetPromptRequestParams) -> types.GetPromptResult:
        given = asked.arguments or {}
        if asked.name != PROMPT.name or set(given) != {argument.name for argument in PROMPT.arguments or []}:
            raise MCPError(types.INVALID_PARAMS, f"The one prompt is {PROMPT.name}(refund_id, amount_inr, reason).")
        text = await as_caller(context, lambda caller: resources.compose_customer_reply(caller, **given))
        return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=types.TextContent(text=text))])

    server = Server(
        NAME,
        version=version("nimbus"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
    )
    server.middleware.clear()  # its one default opens a span for each call, which nothing here collects
    return server


def serve_stdio(host: Host) -> None:
    async def serve() -> None:
        server = build(host)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(serve())


async def _in_thread(work: Callable[[], Value]) -> Value:
    """The thread does not inherit our context, so no tenant's scope can ride along."""

    def run() -> Value:
        try:
            return work()
        finally:
            database.release_connection()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


def _listing(tool: tools.Tool, region: str) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema(region),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.blast_radius == BlastRadius.READ,
            destructive_hint=tool.blast_radius >= BlastRadius.COSTLY_TO_UNDO,
        ),
    )
