"""From a folder of YAML files to contracts that are known to fit together."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from agent.phases import consistency
from agent.phases.errors import ContractError
from agent.phases.schema import Contracts, Session, ToolContract
from agent.phases.section import Section
from agent.phases.yaml_files import read_yaml

SectionT = TypeVar("SectionT", bound=Section)


def load(folder: Path) -> Contracts:
    files = _yaml_files(folder)
    session_file = next((path for path in files if path.stem == "session"), None)
    if session_file is None:
        raise ContractError(f"{folder} has no session.yaml.")
    files.remove(session_file)

    session = _parse(session_file, Session)
    _reject_first(session_file, consistency.session_problems(session))

    tools: dict[str, ToolContract] = {}
    sources: dict[str, Path] = {}
    for path in files:
        contract = _parse(path, ToolContract)
        if earlier := sources.get(contract.tool):
            raise ContractError.at(path, "tool", f"names {contract.tool}, as {earlier.name} already does")
        tools[contract.tool], sources[contract.tool] = contract, path

    contracts = Contracts(session, tools)
    for name, path in sources.items():
        _reject_first(path, consistency.tool_problems(tools[name], contracts))
    return contracts


def _yaml_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise ContractError(f"The contract folder {folder} can't be read ({error.strerror}).") from error
    # Editors and archivers leave hidden files such as ._session.yaml behind.
    return [path for path in paths if path.suffix.lower() in (".yaml", ".yml") and path.name[0] != "."]


def _parse(path: Path, section: type[SectionT]) -> SectionT:
    try:
        return section.model_validate(read_yaml(path))
    except ValidationError as error:
        raise ContractError.from_validation(path, error) from error


def _reject_first(path: Path, problems: consistency.Problems) -> None:
    if problem := next(problems, None):
        raise ContractError.at(path, *problem)
