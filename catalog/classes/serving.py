"""What a class's views share. They are served as homework's are, and as privately."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from catalog.core.errors import Refusal
from catalog.core.keys import tidy
from catalog.homework import serving, store


def served(view: serving.View) -> serving.AsyncView:
    """A `class_code` in the address reaches the view as its `klass`."""

    @wraps(view)
    def with_class(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if "class_code" not in arguments:
            return view(request)
        if (klass := store.find_class(tidy(arguments.pop("class_code")))) is None:
            raise Refusal(
                "There is no class at this address. It may be mistyped, or it has been deleted.",
                404,
            )
        return view(request, klass, **arguments)

    return serving.served(with_class)
