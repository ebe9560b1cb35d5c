"""A policy version as YAML, which reads back as the same policy."""

import math
from typing import Any

import yaml

from nimbus.policy_editor import figures
from nimbus.policy_editor.files import keys
from refunds.claims.kinds import CLAIMS
from refunds.models import Policy


class _OneLine(dict[str, Any]):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    # YAML takes these for line breaks, so they survive only as escapes.
    style = '"' if set(text) & set("\x85\u2028\u2029") else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_rule(dumper: _Dumper, rule: _OneLine) -> yaml.Node:
    return dumper.represent_mapping("tag:yaml.org,2002:map", rule, flow_style=True)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(_OneLine, _represent_rule)


def as_yaml(policy: Policy) -> str:
    values = figures.of(policy)
    document = {
        "region": str(policy.region),
        "tier": policy.tier.lower(),
        **{
            key: _rupees(values[name]) if name in figures.LIMITS else values[name] for key, name in keys.FIGURES.items()
        },
        "rules": {claim: _OneLine(values["rules"][claim]) for claim in CLAIMS if claim in values["rules"]},
        "text": policy.document.markdown.strip() + "\n",
    }
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf)


def _rupees(paise: int | None) -> float | None:
    return paise and (paise / 100 if paise % 100 else paise // 100)
