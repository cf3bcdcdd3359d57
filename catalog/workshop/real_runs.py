"""Opens a run again with the real model in the stand-in's place. Opening spends nothing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from catalog.core.errors import Refusal
from catalog.core.fair_shares import sender_network
from catalog.real_model import access
from catalog.workshop import options
from catalog.workshop.marking import described
from catalog.workshop.playing import refusals_as_pages
from catalog.workshop.store import store


@require_POST
def reopen(request: HttpRequest, token: str) -> HttpResponse:
    model = access.require(request)
    with refusals_as_pages():
        with store.reading(token) as run:
            spec, program = run.spec, run.api.live.setup.program
        if not program:
            raise Refusal("A real model needs a world with decisions, and this run has none.")
        real = spec.model_copy(update={"real_model": model.model})
        (opened,) = store.open_for(sender_network(request), "real-model", [real])
        if "text/html" in request.headers.get("Accept", ""):
            return redirect("own-run", opened.token, 0)
        path = options.API_PREFIX + access.spending_token(opened.token)
        with store.reading(opened.token) as run:
            listed = described(run) | {"path": path, "seconds": model.seconds}
        return JsonResponse({"runs": [listed]})
