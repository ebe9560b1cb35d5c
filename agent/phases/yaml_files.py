"""Reading one YAML file, more strictly than PyYAML does."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from agent.phases.errors import ContractError


class _UniqueKeyLoader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys, which would drop a rule without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value} appears twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> object:
    try:
        return yaml.load(path.read_bytes(), _UniqueKeyLoader)
    except OSError as error:
        raise ContractError(f"{path} can't be read ({error.strerror}).") from error
    except yaml.reader.ReaderError as error:
        raise ContractError(f"{path} is not plain UTF-8 text ({error.reason}).") from error
    except yaml.MarkedYAMLError as error:
        place = f"{path}, line {error.problem_mark.line + 1}" if error.problem_mark else path
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise ContractError(f"{place}: not valid YAML ({problem}).") from error
    except (ValueError, RecursionError) as error:  # an impossible date, or endless nesting
        raise ContractError(f"{path}: not valid YAML ({error}).") from error
