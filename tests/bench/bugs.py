"""Bugs in how the shop and the Flutter test app take a support ticket, for tests/bench/proving.py."""

from dataclasses import replace
from http import HTTPStatus

from jevd.clients.shop.site import Response

FORM = "/support/new"
ORDER, TOPIC, MESSAGE = "5198", "Late parcel", "It was due on Monday"


def _on_post(answer):
    def bug(site, request):
        return answer(site, request) if (request.method, request.path) == ("POST", FORM) else site.respond(request)

    return bug


def _after(change):
    """The shop says "Saved", and `change` is what becomes of its tickets."""

    def answer(site, request):
        response = site.respond(request)
        change(site.store.tickets)
        return response

    return _on_post(answer)


def _stored(field, change):
    return _after(lambda tickets: setattr(tickets[-1], field, change(tickets[-1])))


def _page(path, old, new):
    def bug(site, request):
        response = site.respond(request)
        if (request.method, request.path) != ("GET", path):
            return response
        assert old in response.body
        return replace(response, body=response.body.replace(old, new))

    return bug


def _stores_then(response):
    def answer(site, request):
        site.respond(request)
        return response

    return _on_post(answer)


def _signs_out(site, request):
    site.sessions.clear()
    return site.respond(request)


def _throws(site, request):
    response = site.respond(request)
    if request.path != "/static/shop.js":
        return response
    throwing = f"document.querySelector('[action=\"{FORM}\"].card')?.addEventListener('submit', () => null.track());"
    return replace(response, body=f"{response.body}\n{throwing}")


_CRASH = Response("<h1>Internal Server Error</h1>", HTTPStatus.INTERNAL_SERVER_ERROR)

IN_THE_SHOP = {
    "the write is lost": _after(list.pop),
    "it is stored twice": _after(lambda tickets: tickets.append(replace(tickets[-1]))),
    "it takes the place of an older record": _after(lambda tickets: tickets.pop(0)),
    "a text is cut short": _stored("message", lambda ticket: ticket.message[:-3]),
    "a text is dropped": _stored("message", lambda _: ""),
    "a text changes its case": _stored("message", lambda ticket: ticket.message.upper()),
    "a text gains a tail": _stored("message", lambda ticket: f"{ticket.message}undefined"),
    "a text is that of another field": _stored("message", lambda ticket: ticket.topic),
    "a choice falls back to the first": _stored("topic", lambda _: "Damaged item"),
    "it goes to another order": _stored("order", lambda _: "5189"),
    "the server fails before it writes": _on_post(lambda *_: _CRASH),
    "the server fails after it wrote": _stores_then(_CRASH),
    "the page after it is blank": _stores_then(Response()),
    "good input is refused": _on_post(lambda site, request: site.respond(replace(request, fields={"order": ORDER}))),
    "the session ends": _on_post(_signs_out),
    "a script throws": _throws,
    "the button is disabled": _page(FORM, 'id="send-ticket"', 'id="send-ticket" disabled'),
    "the button does nothing": _page(FORM, 'id="send-ticket"', 'id="send-ticket" type="button"'),
    "a field is not sent": _page(FORM, 'name="message"', 'name="text"'),
    "a field is too short": _page(FORM, 'maxlength="2000"', 'maxlength="10"'),
    "a field is hidden": _page(FORM, 'name="message"', 'name="message" hidden'),
    "an entry has another's value": _page(FORM, f'value="{TOPIC}"', 'value="Missing item"'),
    "the link is for another order": _page("/orders", f"{FORM}?order={ORDER}", f"{FORM}?order=5189"),
    "the link is broken": _page("/orders", f"{FORM}?", "/support/gone?"),
}

IN_THE_FLUTTER_APP = {
    "the write is lost": {"times": 0},
    "it is stored twice": {"times": 2},
    "a text is cut short": {"fields": {"message": MESSAGE[:-3]}},
    "a text is dropped": {"fields": {"message": None}},
    "a text changes its case": {"fields": {"message": MESSAGE.upper()}},
    "a text is that of another field": {"fields": {"message": TOPIC}},
    "a choice falls back to the first": {"fields": {"topic": "Billing"}},
    "it goes to another order": {"fields": {"order": "5189"}},
    "the handler throws before it writes": {"times": 0, "throws": True},
    "the handler throws after it wrote": {"throws": True},
}
