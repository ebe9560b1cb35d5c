"""Finds what a client written against an older OpenAPI description would lose under a newer one."""

from tests import people

METHODS = {"get", "post", "put", "patch", "delete"}
FIXED = ("type", "format", "pattern", "default")
CEILINGS, FLOORS = ("maximum", "maxLength", "maxItems"), ("minimum", "minLength", "minItems")


def description():
    return people.expect(people.Browser().get("/api/v1/openapi.json"), 200)


def losses(old, new):
    old_paths, new_paths = (_inlined(document["paths"], document) for document in (old, new))
    for path, operations in old_paths.items():
        for method in sorted(METHODS & operations.keys()):
            if now := new_paths.get(path, {}).get(method):
                yield from _of_operation(operations[method], now, f"{method.upper()} {path}")
            else:
                yield f"{method.upper()} {path} is gone"
    for name in sorted(old["components"]["schemas"].keys() - new["components"]["schemas"].keys()):
        yield f"the schema {name} is gone"  # a generated client names its classes after these
    for name, scheme in old["components"].get("securitySchemes", {}).items():
        now = new["components"].get("securitySchemes", {}).get(name, {})
        if any(now.get(key) != value for key, value in scheme.items() if key != "description"):
            yield f"the credential {name} has changed"


def _inlined(node, document):
    if isinstance(node, list):
        return [_inlined(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        return _inlined(document["components"][section][name], document)
    return {key: _inlined(value, document) for key, value in node.items()}


def _of_operation(old, new, at):
    if old.get("operationId") != new.get("operationId"):
        yield f"{at} has another operationId"
    if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
        yield f"{at} needs other credentials"
    yield from _of_schema(_parameters(old), _parameters(new), f"{at} parameters", is_sent=True)
    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield f"{at} now needs a body"
    yield from _of_content(old_body, new_body, f"{at} body", is_sent=True)
    for status, response in old["responses"].items():
        if status in new["responses"]:
            yield from _of_content(response, new["responses"][status], f"{at} {status}", is_sent=False)
        else:
            yield f"{at} {status} is gone"


def _parameters(operation):
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _of_content(old, new, at, *, is_sent):
    for media_type, content in old.get("content", {}).items():
        if now := new.get("content", {}).get(media_type):
            yield from _of_schema(content["schema"], now["schema"], at, is_sent=is_sent)
        else:
            yield f"{at} is no longer {media_type}"


def _of_schema(old, new, at, *, is_sent):
    """What a client sends may only be loosened. What it is sent may only be added to."""
    yield from (f"{at} has another {key}" for key in FIXED if old.get(key) != new.get(key))
    if "enum" in new and (set(old.get("enum", ())) - set(new["enum"]) or (is_sent and "enum" not in old)):
        yield f"{at} has lost a value"
    looser, stricter = (new, old) if is_sent else (old, new)
    if stricter.get("nullable") and not looser.get("nullable"):
        yield f"{at} has changed whether it may be null"
    for name in sorted(set(looser.get("required", ())) - set(stricter.get("required", ()))):
        yield f"{at}.{name} is {'now required' if is_sent else 'no longer promised'}"
    if is_sent:
        yield from (f"{at} has a lower {key}" for key in CEILINGS if key in new and new[key] < old.get(key, 1e99))
        yield from (f"{at} has a higher {key}" for key in FLOORS if key in new and new[key] > old.get(key, -1e99))
    new_parts = _parts(new)
    for name, part in _parts(old).items():
        if name in new_parts:
            yield from _of_schema(part, new_parts[name], f"{at}.{name}", is_sent=is_sent)
        else:
            yield f"{at}.{name} is gone"


def _parts(schema):
    combined = {f"{key}{n}": part for key in ("allOf", "oneOf", "anyOf") for n, part in enumerate(schema.get(key, ()))}
    inner = {key: schema[key] for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)}
    return schema.get("properties", {}) | combined | inner
