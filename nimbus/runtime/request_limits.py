"""ASGI middleware for what must be settled before Django sees a request.

Django stores a whole body, however large, before any of its middleware runs, and parses `Content-Type` where no error
handler can answer. Here a body is taken in up to its limit, with no thread and no database connection, and passed on
with its true length, without which Django's form parser and the REST framework would take a chunked one for empty.
"""

import asyncio
import codecs
import re
from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import auth
from django.core.exceptions import RequestAborted
from django.db import DatabaseError, connections
from django.http import HttpRequest, parse_cookie
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.http import parse_header_parameters

from agent.chat import identity, pictures
from nimbus.runtime import error_pages
from refunds.imports import limits
from tenants.access import sign_in, staff
from tenants.api.base import credential
from tenants.errors import RateLimited, Refused, TooLarge, Unavailable
from tenants.models import User

MB = 1_000_000
LONGEST_SILENCE_S = 60
LONGEST_MEDIA_TYPES = 2_000  # characters: they are parsed on the event loop
# Views that take a file, and its largest size. Only those who may call the view can send that much.
FILE_LIMITS = {"imports:upload": limits.LARGEST_FILE_BYTES, "attachments": pictures.LARGEST_BYTES}

# Python has other codecs, which give no text, or text that can't be stored.
_CHARSETS = re.compile(r"utf-(8|16|32).*|ascii|iso8859-\d+|cp125\d")

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]


class BodyStalled(Refused):
    status = 408


class RequestLimits:
    def __init__(self, application: Application) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._application(scope, receive, send)
        # With an underscore in its name, a header could pass for one that the proxy sets.
        scope = scope | {"headers": [pair for pair in scope["headers"] if b"_" not in pair[0]]}
        head = _head_of(scope)
        with SpooledTemporaryFile(max_size=MB) as body:
            try:
                _check_media_types(head)
                size = await _take_in(body, head, receive)
            except RequestAborted:
                return None
            except Refused as refusal:
                return await refuse(scope, refusal, send)
            headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
            headers.append((b"content-length", b"%d" % size))
            return await self._application(scope | {"headers": headers}, _replay(body, size, then=receive), send)


def _head_of(scope: Any) -> HttpRequest:
    """The path and headers alone. `ASGIRequest` would raise on the very headers that are to be checked."""
    head = HttpRequest()
    head.path_info = scope["path"].removeprefix(scope.get("root_path", ""))
    for name, value in scope["headers"]:
        key, text = "HTTP_" + name.decode("latin1").upper().replace("-", "_"), value.decode("latin1")
        head.META[key] = f"{head.META[key]},{text}" if key in head.META else text
    return head


def _check_media_types(head: HttpRequest) -> None:
    content_type, accept = head.META.get("HTTP_CONTENT_TYPE", ""), head.META.get("HTTP_ACCEPT", "")
    for header, text, media_types in [
        ("Content-Type", content_type, [content_type]),
        ("Accept", accept, accept.split(",")),
    ]:
        if len(text) > LONGEST_MEDIA_TYPES:
            raise Refused("bad_request", f"The {header} header is longer than {LONGEST_MEDIA_TYPES:,} characters.")
        if not all(map(_is_readable, media_types)):
            raise Refused("bad_request", f"The {header} header has a parameter or a charset that can't be read.")


def _is_readable(media_type: str) -> bool:
    try:
        charset = parse_header_parameters(media_type)[1].get("charset", "utf-8")
        return bool(_CHARSETS.fullmatch(codecs.lookup(charset).name))
    except LookupError:
        return True  # Django reads an unknown charset as UTF-8
    except (ValueError, TypeError):
        return False


async def _take_in(body: IO[bytes], head: HttpRequest, receive: Receive) -> int:
    declared = head.META.get("HTTP_CONTENT_LENGTH", "")
    limit = await _limit_for(head, int(declared[:20]) if declared.isdecimal() else 0)
    size, has_more = 0, True
    while has_more:
        try:
            async with asyncio.timeout(LONGEST_SILENCE_S):
                message = await receive()
        except TimeoutError:
            raise BodyStalled("body_stalled", f"No more of the request came for {LONGEST_SILENCE_S} seconds.") from None
        if message["type"] == "http.disconnect":
            raise RequestAborted
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        if (size := size + len(chunk)) > limit:
            limit = await _limit_for(head, size)
        body.write(chunk)
    return size


async def _limit_for(head: HttpRequest, size: int) -> int:
    """The limit that admits this size, or `TooLarge`. Nobody is looked up until the ordinary one is passed."""
    ordinary: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size <= ordinary:
        return ordinary
    too_large = f"The request's body is larger than {ordinary // MB} MB."
    try:
        page = resolve(head.path_info)
    except Resolver404:
        raise TooLarge("body_too_large", too_large) from None
    if not (largest_file := FILE_LIMITS.get(page.view_name)):
        raise TooLarge("body_too_large", too_large)
    if not await sync_to_async(_may_call, thread_sensitive=False)(head, page):
        raise TooLarge("body_too_large", f"{too_large} To send more, sign in with a role that may upload here.")
    if size > largest_file + ordinary:  # which leaves room for the rest of the form
        raise TooLarge("body_too_large", f"The file is larger than {largest_file // MB} MB.")
    return largest_file + ordinary


def _may_call(head: HttpRequest, page: ResolverMatch) -> bool:
    try:
        return _may_open(head, page) if "slug" in page.kwargs else _is_a_customer(head)
    except Refused:
        return False
    except DatabaseError:
        raise Unavailable("unavailable", "The database is down.") from None
    finally:
        connections.close_all()


def _may_open(head: HttpRequest, page: ResolverMatch) -> bool:
    session_key = parse_cookie(head.META.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    head.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    if not isinstance(user := auth.get_user(head), User):
        return False
    member = staff.find(user, page.kwargs["slug"])
    sign_in.check_second_step(head, member)
    return member.may(vars(page.func)["permission"])


def _is_a_customer(head: HttpRequest) -> bool:
    try:
        return bool(identity.bearer_of(credential(head, "Bearer") or ""))
    except identity.BadToken:
        return False


def _replay(body: IO[bytes], size: int, *, then: Receive) -> Receive:
    body.seek(0)

    async def receive() -> Message:
        if body.closed:
            return await then()  # which tells of a disconnection
        chunk = body.read(MB)
        if has_more := body.tell() < size:
            await asyncio.sleep(0)  # or a large file would hold up every other request
        else:
            body.close()
        return {"type": "http.request", "body": chunk, "more_body": has_more}

    return receive


async def refuse(scope: Any, refusal: Refused, send: Send) -> None:
    """The server discards the rest of the body. Hanging up would hide the answer from a client still sending."""
    response = error_pages.failure(_head_of(scope), refusal.status, refusal.code, refusal.message)
    response["Content-Length"], response["X-Content-Type-Options"] = len(response.content), "nosniff"
    if isinstance(refusal, RateLimited):
        response["Retry-After"] = refusal.retry_after_s
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
