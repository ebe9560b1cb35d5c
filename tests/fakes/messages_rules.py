"""What Anthropic's Messages API refuses, and how it reads a prompt."""

import hashlib
import json
import re
from dataclasses import dataclass
from itertools import pairwise, takewhile


class Invalid(Exception):
    """The real API would answer 400."""


def require(condition, message):
    if not condition:
        raise Invalid(message)


@dataclass(frozen=True)
class Model:
    thinking_types: tuple[str, ...] = ("adaptive",)
    default_thinking: str = "adaptive"
    binds_thinking: bool = True
    takes_forced_tool: bool = False
    takes_prefill: bool = False
    takes_unknown_keywords: bool = True
    min_cacheable_tokens: int = 512


MODELS = {
    "claude-haiku-5-5": Model(("adaptive", "disabled"), takes_forced_tool=True),
    "claude-sonnet-5-5": Model(("adaptive", "between_tools")),
    "claude-sonnet-5-6": Model(takes_unknown_keywords=False),
    "claude-opus-5-5": Model(),
    "claude-opus-5-6": Model(takes_unknown_keywords=False),
    "claude-fable-5-2": Model(),
    "claude-haiku-4-5": Model(
        ("enabled", "disabled"),
        default_thinking="disabled",
        binds_thinking=False,
        takes_forced_tool=True,
        takes_prefill=True,
        min_cacheable_tokens=4096,
    ),
}

EFFORTS = ("low", "medium", "high", "xhigh", "max")
STRICT_LIMITS = {"strict tools": 20, "optional parameters": 24, "union-typed parameters": 16}
REFUSED_KEYWORDS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("maxItems", "uniqueItems", "contains", "minContains", "maxContains", "oneOf", "not"),
}
ACCEPTED_KEYWORDS = {
    *("type", "properties", "required", "additionalProperties", "items", "minItems", "enum", "const"),
    *("anyOf", "allOf", "$ref", "$defs", "definitions", "$schema", "default", "pattern", "format"),
    *("title", "description", "examples"),
}


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def prompt_of(body):
    """Each block with its part or role, in the order that the cache and the signatures read them."""
    return [
        *(("tools", tool) for tool in body.get("tools", [])),
        *(("instructions", block) for block in blocks_of(body.get("system") or [])),
        *((message["role"], block) for message in body["messages"] for block in blocks_of(message["content"])),
    ]


def canonical(block):
    """A block's bytes without what the API disregards: key order and cache markers."""
    bare = {key: value for key, value in block.items() if key != "cache_control"}
    if bare.get("type") == "tool_result":
        bare["content"] = [canonical(inner).decode() for inner in blocks_of(block.get("content", []))]
    return json.dumps(bare, sort_keys=True, ensure_ascii=False).encode()


def fingerprint(prompt):
    return hashlib.sha256(b"".join(part.encode() + canonical(block) for part, block in prompt)).hexdigest()


def sign(model_id, prompt, thinking):
    return f"{model_id}:{fingerprint(prompt)}:{_seal(thinking)}"


def _seal(thinking):
    return hashlib.sha256(thinking.encode()).hexdigest()


def thinking_type(body):
    return body["thinking"]["type"] if "thinking" in body else MODELS[body["model"]].default_thinking


def validate(body, *, paused_turns):
    model = MODELS[body["model"]]
    _check_parameters(body, model)
    _check_tools(body, model)
    _check_roles(body["messages"], model, paused_turns)
    _check_tool_results(body["messages"])
    _check_blocks(body)
    _check_signatures(body, model)


def _check_parameters(body, model):
    for name in ("temperature", "top_p", "top_k"):
        require(name not in body, f"{name}: Extra inputs are not permitted")
    require(not body.get("stream"), "stream: this fake does not stream")
    require(type(body["max_tokens"]) is int and body["max_tokens"] > 0, "max_tokens: must be at least 1")
    thinking = thinking_type(body)
    require(thinking in model.thinking_types, f"thinking.type: {thinking} is not supported by this model")
    effort = body.get("output_config", {}).get("effort", "medium")
    require(effort in EFFORTS, f"output_config.effort: {effort} is not one of {EFFORTS}")


def _check_tools(body, model):
    tools = body.get("tools", [])
    names = [tool["name"] for tool in tools]
    require(len(set(names)) == len(names), "tools: tool names must be unique")
    for tool in tools:
        require(re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", tool["name"]), f"tools: bad name {tool['name']!r}")
        require(tool["input_schema"].get("type") == "object", "tools: input_schema.type must be object")
    _check_strict_schemas([tool["input_schema"] for tool in tools if tool.get("strict")], model)

    choice = body.get("tool_choice", {"type": "auto"})
    if choice["type"] not in ("auto", "none"):
        require(model.takes_forced_tool, "tool_choice: this model does not support forced tool use")
        require(choice["name"] in names if choice["type"] == "tool" else names, "tool_choice: no such tool")


def _check_strict_schemas(schemas, model):
    nodes = [node for schema in schemas for node in _subschemas(schema, root=schema)]
    for node in nodes:
        _check_strict_keywords(node, model)
    parameters = [
        (parameter, name in node.get("required", []))
        for node in nodes
        for name, parameter in node.get("properties", {}).items()
    ]
    counts = {
        "strict tools": len(schemas),
        "optional parameters": sum(not required for _, required in parameters),
        "union-typed parameters": sum(
            "anyOf" in parameter or isinstance(parameter.get("type"), list) for parameter, _ in parameters
        ),
    }
    for what, limit in STRICT_LIMITS.items():
        require(counts[what] <= limit, f"tools: {counts[what]} {what}, and the limit is {limit}")


def _subschemas(node, *, root, followed=()):
    yield node
    if reference := node.get("$ref"):
        require(reference.startswith("#"), "strict schema: a remote $ref is not supported")
        require(reference not in followed, "strict schema: recursion is not supported")
        target = root
        for key in reference.split("/")[1:]:
            target = target[key]
        yield from _subschemas(target, root=root, followed=(*followed, reference))
    items = [node["items"]] if "items" in node else []
    for child in (
        *node.get("properties", {}).values(),
        *node.get("anyOf", []),
        *node.get("allOf", []),
        *items,
    ):
        yield from _subschemas(child, root=root, followed=followed)


def _check_strict_keywords(node, model):
    def refuse(what, *, when):
        require(not when, f"strict schema: {what} is not supported")

    for keyword in node:
        refuse(keyword, when=keyword in REFUSED_KEYWORDS)
        refuse(keyword, when=keyword not in ACCEPTED_KEYWORDS and not model.takes_unknown_keywords)
    is_object = "properties" in node or "object" in node.get("type", "")
    is_closed = node.get("additionalProperties") is False
    constants = [*node.get("enum", []), node.get("const")]
    refuse("an object without additionalProperties: false", when=is_object and not is_closed)
    refuse("minItems above 1", when=node.get("minItems", 0) > 1)
    refuse("anyOf beside type", when="anyOf" in node and "type" in node)
    refuse("look-around in a pattern", when=re.search(r"\(\?<?[=!]", node.get("pattern", "")))
    refuse("an enum or const that is not scalar", when=any(isinstance(c, dict | list) for c in constants))


def _check_roles(messages, model, paused_turns):
    require(messages, "messages: at least one message is required")
    roles = [message["role"] for message in messages]
    for index, (before, role, after) in enumerate(zip([None, *roles], roles, [*roles[1:], None], strict=False)):
        require(role in ("user", "assistant", "system"), f"messages.{index}: unknown role {role}")
        require(messages[index]["content"], f"messages.{index}: content must be non-empty")
        require(
            role != "system" or (before == "user" and after in ("assistant", None)),
            f"messages.{index}: a system message must follow a user message, and come last or before a reply",
        )
    if roles[-1] == "assistant":
        require(
            model.takes_prefill or messages[-1]["content"] in paused_turns,
            "messages: this model does not support prefill, so the last message must be the user's",
        )


def _check_tool_results(messages):
    def ids(blocks, kind, key):
        return sorted(block[key] for block in blocks if block["type"] == kind)

    nothing = {"role": None, "content": []}
    for index, (previous, message) in enumerate(pairwise([nothing, *messages, nothing])):
        blocks = blocks_of(message["content"])
        asked = ids(blocks_of(previous["content"]), "tool_use", "id")
        answered = ids(blocks, "tool_result", "tool_use_id")
        leading = list(takewhile(lambda block: block["type"] == "tool_result", blocks))
        require(
            asked == answered and (not asked or (previous["role"], message["role"]) == ("assistant", "user")),
            f"messages.{index}: each tool_use needs one tool_result in the next user message, "
            f"but {asked} were answered by {answered}",
        )
        require(len(leading) == len(answered), f"messages.{index}: tool_result blocks must come first")


def _check_blocks(body):
    blocks = [block for _, block in prompt_of(body)]
    for result in [block for block in blocks if block.get("type") == "tool_result"]:
        blocks += blocks_of(result.get("content") or [])
    for block in blocks:
        require(block.get("type") != "text" or block["text"].strip(), "text content blocks must be non-empty")
    markers = sum(bool(marked.get("cache_control")) for marked in [body, *blocks])
    require(markers <= 4, f"at most 4 blocks may have cache_control, and {markers} do")


def _check_signatures(body, model):
    prompt = prompt_of(body)
    for index, (_, block) in enumerate(prompt):
        if block.get("type") != "thinking":
            continue
        signer = block["signature"].partition(":")[0]
        is_unchanged = block["signature"].endswith(_seal(block["thinking"]))
        require(signer in MODELS and is_unchanged, "invalid signature in a thinking block")
        # Another model's blocks are dropped without an error.
        if model.binds_thinking and signer == body["model"]:
            require(
                block["signature"] == sign(signer, prompt[:index], block["thinking"]),
                "a thinking block is bound to a different conversation: system, tools or messages changed",
            )
