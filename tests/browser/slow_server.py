"""Keeps a page waiting for its server."""

from contextlib import contextmanager

from tests.classroom.people import until


def delaying(page, url):
    """Reloads the page, and gives a context that holds back one request to that address."""
    held, is_holding = [], False

    @contextmanager
    def delay(cause):
        """Its body runs while the request that `cause` makes is under way."""
        nonlocal is_holding
        is_holding = True
        cause()
        until(lambda: page.wait_for_timeout(1) or held)
        yield
        is_holding = False
        held.pop().continue_()

    page.route(url, lambda route: held.append(route) if is_holding else route.continue_())
    page.reload()  # a page that is open already takes a moment to learn of the route
    return delay
