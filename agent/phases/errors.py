"""One sentence for whoever wrote the file: where the mistake is, and what it is."""

from pydantic import ValidationError


class ContractError(Exception):
    """A contract folder, a recording or a move between phases is not valid."""

    @classmethod
    def at(cls, source: object, key: str, problem: str) -> "ContractError":
        return cls(f"{source}: {key} {problem}.")

    @classmethod
    def from_validation(cls, source: object, error: ValidationError) -> "ContractError":
        # A misspelt key also leaves the real one missing, and the misspelling is the better clue.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
        match first["type"]:
            case "extra_forbidden" | "invalid_key":
                problem = "is not a known key"
            case "missing":
                problem = "is missing"
            case "model_type" | "dict_type":
                problem = "should be a mapping of keys to values"
            case "value_error":
                problem = str(first["ctx"]["error"])
            case _:
                problem = f"{first['msg'].partition(' ')[2]}, not {first['input']!r:.60}"
        return cls.at(source, path.removeprefix(".") or "the top level", problem)
