"""The ways a rule says no. The console, the API, tools and commands all show the same code and message."""


class Refused(Exception):
    """What was asked for was not done. `code` is stable; `message` names the cause and the next step."""

    status = 400

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class TooLarge(Refused):
    status = 413


class RateLimited(Refused):
    status = 429

    def __init__(self, message: str, *, retry_after_s: int) -> None:
        super().__init__("rate_limited", message)
        self.retry_after_s = retry_after_s


class Unavailable(Refused):
    status = 503
