"""Which thread runs a middleware's hooks."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse
from django.test import AsyncRequestFactory
from django.utils.deprecation import MiddlewareMixin

from catalog.core.inline import LARGE_BODY, HooksOnTheLoop


class NotesItsThread(MiddlewareMixin):
    def process_request(self, request):
        return HttpResponse(bytes(int(request.GET["size"])), headers={"In": threading.get_ident()})

    def process_response(self, request, response):
        response["Out"] = threading.get_ident()
        return response


@pytest.mark.parametrize(("size", "is_inline"), [(LARGE_BODY, True), (LARGE_BODY + 1, False)])
def test_only_a_large_body_leaves_the_event_loop(settings, size, is_inline):
    settings.MIDDLEWARE = ["django.middleware.security.SecurityMiddleware"]
    settings.MIDDLEWARE += [f"{__name__}.NotesItsThread"]
    answering = HooksOnTheLoop().get_response_async(AsyncRequestFactory().get(f"/?size={size}"))
    with ThreadPoolExecutor(1) as thread:  # a browser's loop may be running on this one
        loop = str(thread.submit(threading.get_ident).result())
        response = thread.submit(asyncio.run, answering).result()
    assert (response["In"], response["Out"] == loop) == (loop, is_inline)
    assert response["X-Content-Type-Options"] == "nosniff"
