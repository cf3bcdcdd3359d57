"""Codes that people type, and signing in by a secret key, of which only a digest is stored."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, Protocol

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

ALPHABET = "BCDFGHJKMNPQRSTVWXYZ23456789"
"""No vowel, so that a code is no word, and nothing that reads as 0 or 1."""
PERSONAL_CODE_LENGTH = 12
"""57 bits. So wrong guesses need no limit, which would shut out a class that shares an address."""

Cookies = Mapping[str, str]
View = Callable[..., HttpResponse]


class Keyed(Protocol):
    """A room or a homework."""

    @property
    def code(self) -> str: ...
    @property
    def key_digest(self) -> str: ...
    @property
    def expires(self) -> datetime: ...


@dataclass(frozen=True)
class SignIn:
    """A secret link puts its key in a cookie, which then opens the instructor's pages."""

    cookie: str
    """Its name, in which `{code}` stands for the code."""
    cookie_path: Callable[[str], str]
    desk: str
    """The route that signing in leads to."""
    template: str
    noun: str
    """What the template calls the thing that the key opens."""
    wrong_key: str

    def key(self, keyed: Keyed, cookies: Cookies) -> str:
        return cookies.get(self.cookie.format(code=keyed.code), "")

    def holds(self, keyed: Keyed, cookies: Cookies) -> bool:
        return _opens(keyed, self.key(keyed, cookies))

    def required(self, view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, keyed: Keyed, **arguments: Any) -> HttpResponse:
            if not self.holds(keyed, request.COOKIES):
                return self._form(request, keyed, 403)
            return view(request, keyed, **arguments)

        return guarded

    def unlock(self, request: HttpRequest, keyed: Keyed) -> HttpResponse:
        """The view of the secret link."""
        if request.method != "POST":
            return self._form(request, keyed, 200)
        if not _opens(keyed, key := posted_key(request)):
            return self._form(request, keyed, 403, self.wrong_key)
        return self.admit(request, keyed, key)

    def admit(self, request: HttpRequest, keyed: Keyed, key: str) -> HttpResponse:
        response, age = see_other(self.desk, keyed.code), keyed.expires - timezone.now()
        name, path = self.cookie.format(code=keyed.code), self.cookie_path(keyed.code)
        set_cookie(request, response, name, key, path, age)
        return response

    def forget(self, response: HttpResponse, code: str) -> None:
        name, path = self.cookie.format(code=code), self.cookie_path(code)
        response.delete_cookie(name, path, samesite="Lax")

    def _form(
        self, request: HttpRequest, keyed: Keyed, status: int, error: str = ""
    ) -> HttpResponse:
        return render(request, self.template, {self.noun: keyed, "error": error}, status=status)


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def tidy(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _opens(keyed: Keyed, key: str) -> bool:
    return hmac.compare_digest(digest(key), keyed.key_digest)


def posted_key(request: HttpRequest) -> str:
    """The key alone, or its whole link. There it follows a #, to be in no log and no Referer."""
    return request.POST.get("key", "").strip().rpartition("#")[2]


def set_cookie(
    request: HttpRequest,
    response: HttpResponse,
    name: str,
    value: str,
    path: str,
    age: timedelta | None,
) -> None:
    """With no age, it ends when the browser closes."""
    secure = request.is_secure()
    response.set_cookie(name, value, age, path=path, secure=secure, httponly=True, samesite="Lax")


def see_other(route: str, *arguments: object, query: str = "") -> HttpResponse:
    url = reverse(route, args=arguments) + (f"?{query}" if query else "")
    return HttpResponse(status=303, headers={"Location": url})
