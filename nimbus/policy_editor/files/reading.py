"""A policy file's bytes as checked values.

It works on YAML's nodes, and the key gives each value its type. YAML's own guesses would make `clause: 4.10` 4.1, the
tag `no` false and `010` days eight. The checks are those of the editor's form and of `Rule`.
"""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any

import chardet
import yaml
from django import forms

from nimbus.policy_editor import rule_input
from nimbus.policy_editor.files import keys
from nimbus.policy_editor.forms import PolicyForm, StartPolicyForm, figure_fields
from refunds.claims.kinds import CLAIMS
from refunds.imports.tables import ENCODINGS
from refunds.models import Region
from tenants.errors import Refused, TooLarge

LARGEST_FILE_BYTES = 500_000

_RULED = tuple(claim for claim, kind in CLAIMS.items() if kind.has_rule)
_TAG = "tag:yaml.org,2002:"
_SCALAR_TAGS = {_TAG + name for name in ("str", "int", "float", "bool", "null", "timestamp", "value", "merge")}


@dataclass
class PolicyFile:
    """Only what the file gives."""

    region: str = ""
    tier: str = ""
    text: str = ""
    figures: dict[str, Any] = field(default_factory=dict)  # as a draft holds them, with the rules


class Mistake(Refused):
    def __init__(self, node: yaml.Node, key: str, complaint: str) -> None:
        place = ", ".join(filter(None, [f"Line {node.start_mark.line + 1}", key]))
        super().__init__("policy_file_invalid", f"{place}: {complaint[0].lower()}{complaint[1:]}")


def read(file: IO[bytes]) -> PolicyFile:
    try:
        root = yaml.compose(text_of(file), yaml.SafeLoader)
        if root is None:
            raise _unreadable("The file is empty: it needs at least one key, such as window_days.")
        return _policy(root)
    except yaml.reader.ReaderError as error:
        raise _unreadable(f"The file holds the character U+{error.character:04X}, which YAML forbids.") from None
    except yaml.MarkedYAMLError as error:
        place = f"Line {error.problem_mark.line + 1}" if error.problem_mark else "The file"
        began = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
        problem = ", ".join(filter(None, [error.context and error.context + began, error.problem]))
        raise _unreadable(f"{place} is not valid YAML ({problem[:200]}).") from None
    except RecursionError:
        raise _unreadable("The file is nested too deeply to be a policy.") from None
    except (ValueError, OverflowError):
        raise _unreadable("The file is not valid YAML (an escape or a directive is out of range).") from None
    finally:
        _entries.cache_clear()


def _unreadable(message: str) -> Refused:
    return Refused("policy_file_unreadable", message)


def text_of(file: IO[bytes]) -> str:
    content = file.read(LARGEST_FILE_BYTES + 1)
    if len(content) > LARGEST_FILE_BYTES:
        raise TooLarge("policy_file_too_large", f"The file may be {LARGEST_FILE_BYTES // 1000} kB at most.")
    encoding = chardet.detect(content, max_bytes=LARGEST_FILE_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeError:
        raise _unreadable("The file is not plain text: save it as UTF-8.") from None


def _policy(root: yaml.Node) -> PolicyFile:
    found, fields = PolicyFile(), PolicyForm.base_fields | figure_fields()
    for key, node in _entries(root, "", keys.ALL).items():
        if key == "rules":
            found.figures[key] = {claim: _rule(claim, rule) for claim, rule in _entries(node, key, _RULED).items()}
        elif key == "region":
            found.region = (_scalar(node, key) or "").upper()
            if found.region not in Region.values:
                raise Mistake(node, key, f"It must be one of {', '.join(Region.values)}.")
        elif key == "tier":
            found.tier = _cleaned(node, key, StartPolicyForm.base_fields[key]).lower()
        elif key == "text":
            if node.tag != _TAG + "str":
                raise Mistake(node, key, "It must be the policy’s words, indented under “text: |”.")
            found.text = _cleaned(node, key, fields["markdown"])
        else:
            found.figures[keys.FIGURES[key]] = _cleaned(node, key, fields[keys.FIGURES[key]])
    return found


def _rule(claim: str, node: yaml.Node) -> dict[str, Any]:
    path = f"rules.{claim}"
    nodes = _entries(node, path, tuple(rule_input.LABELS))
    written: dict[str, rule_input.Written] = {
        key: [_scalar(each, f"{path}.{key}") or each.value for each in value.value]
        if isinstance(value, yaml.SequenceNode)
        else _scalar(value, f"{path}.{key}")
        for key, value in nodes.items()
    }
    try:
        return rule_input.parse(written).stored()
    except rule_input.BadRule as bad:
        key, complaint = next(iter(bad.complaints.items()))
        raise Mistake(nodes.get(key, node), f"{path}.{key}", complaint) from None


@cache  # or merges of merges would take time that doubles with each line
def _entries(node: yaml.Node, path: str, known: tuple[str, ...]) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode) or node.tag != _TAG + "map":
        raise Mistake(node, path, f"Keys with values are expected here, such as “{known[0]}: …”.")
    own: dict[str, yaml.Node] = {}
    merged: dict[str, yaml.Node] = {}
    for name, value in node.value:
        if name.tag == _TAG + "merge":
            for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                merged = _entries(source, path, known) | merged
            continue
        key = _scalar(name, path) or name.value
        whole_key = ".".join(filter(None, [path, key[:60] if key.isprintable() else ascii(key[:60])]))
        if key not in known:
            raise Mistake(name, whole_key, _unknown(key, path, known))
        if key in own:
            raise Mistake(name, whole_key, "This key appears twice.")
        own[key] = value
    return merged | own


def _unknown(key: str, path: str, known: Sequence[str]) -> str:
    if path == "rules" and key in CLAIMS:
        return "This claim is judged by the records and duplicate_window_days, and takes no rule."
    if key[:1].isdigit():
        return "There is no such key (between braces, write an amount with no commas)."
    what = "claim" if path == "rules" else "key"
    if close := difflib.get_close_matches(key[:60].lower(), known, n=1):
        return f"There is no such {what} (did you mean {close[0]}?)."
    return f"There is no such {what} (there are: {', '.join(known)})."


def _scalar(node: yaml.Node, key: str) -> str | None:
    """The value as it is spelt, or None for null."""
    if not isinstance(node, yaml.ScalarNode):
        raise Mistake(node, key, "One value is expected here, not a list or more keys.")
    if node.tag not in _SCALAR_TAGS:
        raise Mistake(node, key, "A YAML tag has no meaning here: put a value that begins with “!” in quotes.")
    text: str = node.value
    if text.encode(errors="replace").decode() != text:
        raise Mistake(node, key, "It holds a character that can’t be stored.")
    return None if node.tag == _TAG + "null" else text.strip()


def _cleaned(node: yaml.Node, key: str, form_field: forms.Field) -> Any:
    text = _scalar(node, key)
    if isinstance(form_field, forms.BooleanField):
        if (is_on := yaml.SafeLoader.bool_values.get((text or "").lower())) is None:
            raise Mistake(node, key, "It must be true or false.")
        return is_on
    if not text and form_field.required:
        raise Mistake(node, key, "It needs a value (leave the key out to keep the present one).")
    if text == "":
        raise Mistake(node, key, "It needs a value, or null to turn it off.")
    try:
        return form_field.clean(text)
    except forms.ValidationError as error:
        raise Mistake(node, key, error.messages[0]) from None
