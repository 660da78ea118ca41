"""The shop's pages and forms: a request goes in, a response comes out."""

import copy
import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from http import HTTPStatus
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from jevd.clients.shop.churn import Churn
from jevd.clients.shop.store import (
    COUNTRIES,
    PASSWORD,
    PRODUCTS,
    REASONS,
    TOPICS,
    Address,
    Refused,
    Return,
    Store,
    Ticket,
    seeded_store,
)

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(products=PRODUCTS, reasons=REASONS, topics=TOPICS, countries=COUNTRIES)

_ASSETS = {"/static/shop.css": "text/css", "/static/shop.js": "text/javascript", "/static/icon.svg": "image/svg+xml"}
_PAGES = {
    "/": "products",
    "/cart": "cart",
    "/orders": "orders",
    "/returns": "returns",
    "/returns/new": "new_return",
    "/support": "support",
    "/support/new": "new_ticket",
    "/addresses": "addresses",
    "/addresses/new": "new_address",
    "/account": "account",
}


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    fields: Mapping[str, str]
    session: str


@dataclass(frozen=True)
class Response:
    body: str = ""
    status: HTTPStatus = HTTPStatus.OK
    content_type: str = "text/html"
    location: str | None = None
    session: str | None = None


Bug = Callable[["Site", Request], Response]


@dataclass
class Site:
    churn: Churn
    lose_writes: bool
    store: Store = field(default_factory=seeded_store)
    # Each signed-in browser, with the notice that its next page shows.
    sessions: dict[str, str] = field(default_factory=dict)
    bug: Bug | None = None

    def respond(self, request: Request) -> Response:
        signed_in = request.session in self.sessions and self.store.account is not None
        match request.method, request.path:
            case "GET", path if path in _ASSETS:
                asset = files(__package__).joinpath(path.lstrip("/"))
                return Response(asset.read_text(encoding="utf-8"), content_type=_ASSETS[path])
            case "GET", path if path.startswith("/api/"):
                return self._view(path.removeprefix("/api/"))
            case "GET", "/sign-in":
                return self._page("sign_in", request)
            case "POST", "/sign-in":
                return self._sign_in(request)
            case _ if not signed_in:
                return _redirect("/sign-in")
            case "POST", "/sign-out":
                del self.sessions[request.session]
                return _redirect("/sign-in")
            case "POST", _:
                return self._save(request)
            case _, path if path in _PAGES:
                return self._page(_PAGES[path], request)
        return self._page("problem", request, "There is no such page.", HTTPStatus.NOT_FOUND)

    def _view(self, part: str) -> Response:
        store = asdict(self.store)
        parts = {"store": store, **store}
        if part not in parts:
            return _json({"error": f"There is no /api/{part}. Try one of: {', '.join(parts)}."}, HTTPStatus.NOT_FOUND)
        return _json(parts[part])

    def _sign_in(self, request: Request) -> Response:
        email, password = self._field(request, "email").lower(), self._field(request, "password")
        if (email, password) != (self.store.account, PASSWORD):
            return self._page("sign_in", request, "Wrong email or password.", HTTPStatus.UNPROCESSABLE_ENTITY)
        session = secrets.token_hex(16)
        self.sessions[session] = "Welcome back."
        self.store.sign_ins += 1
        return Response(status=HTTPStatus.SEE_OTHER, location="/", session=session)

    def _save(self, request: Request) -> Response:
        # The lie: the change is checked and announced as usual, but made to a copy.
        store = copy.deepcopy(self.store) if self.lose_writes else self.store
        try:
            next_page, outcome = self._change(store, request)
        except Refused as refusal:
            page = _PAGES.get(request.path, "problem")
            return self._page(page, request, str(refusal), HTTPStatus.UNPROCESSABLE_ENTITY)
        notice = f"Saved. {outcome}"
        if next_page is None:
            return _json({"notice": notice, "count": store.cart_count})
        self.sessions[request.session] = notice
        return _redirect(next_page)

    def _change(self, store: Store, request: Request) -> tuple[str | None, str]:
        """Apply a form. Returns the page to show next (None when a script sent it), and what to tell the customer."""

        def value(name: str) -> str:
            return self._field(request, name)

        match request.path:
            case "/cart/add":
                store.add_to_cart(value("sku"))
                return None, f"{PRODUCTS[value('sku')].name} is in your cart."
            case "/cart/remove":
                store.remove_from_cart(value("sku"))
                return "/cart", "The item is out of your cart."
            case "/cart":
                store.place_order()
                return "/orders", "Your order is on its way."
            case "/returns/new":
                store.add_return(Return(value("order"), value("reason"), value("comments")))
                return "/returns", "Your return label is on its way."
            case "/support/new":
                store.add_ticket(Ticket(value("order"), value("topic"), value("message")))
                return "/support", "We will answer within a day."
            case "/addresses/new":
                label, name, street, city, postcode, country = map(
                    value, ("label", "full-name", "street", "city", "postcode", "country")
                )
                store.add_address(Address(label, name, street, city, postcode, country, bool(value("default"))))
                return "/addresses", "We can now ship to this address."
            case "/addresses/remove":
                store.remove_address(value("label"))
                return "/addresses", "The address is gone."
            case "/account/delete":
                store.delete_account()
                return "/sign-in", "Your account is deleted."
        raise Refused("There is no such form.")

    def _field(self, request: Request, name: str) -> str:
        # Forms send a field under its churned name; links keep the original one.
        sent_as = self.churn.name(name) if request.method == "POST" else name
        return request.fields.get(sent_as, "").strip()

    def _page(self, name: str, request: Request, error: str = "", status: HTTPStatus = HTTPStatus.OK) -> Response:
        notice = self.sessions.get(request.session, "")
        if notice:
            self.sessions[request.session] = ""
        body = _TEMPLATES.get_template(f"{name}.html").render(
            churn=self.churn,
            store=self.store,
            path=request.path,
            entered=lambda name: self._field(request, name),
            notice=notice,
            error=error,
        )
        return Response(body, status)


def _redirect(location: str) -> Response:
    return Response(status=HTTPStatus.SEE_OTHER, location=location)


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value, indent=2), status, "application/json")
