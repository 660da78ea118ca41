import re
from contextlib import contextmanager

import httpx
import pytest

from jevd.clients.shop import EMAIL, PASSWORD, open_shop
from jevd.clients.shop.churn import LEVELS, Churn
from jevd.clients.shop.server import MAX_FORM_BYTES

ADDRESS = {
    "label": "Büro",
    "full-name": "山田",
    "street": "1 Elm & Oak",
    "city": "Köln",
    "postcode": "50667",
    "country": "Germany",
}
PAGES = "/ /cart /orders /returns /returns/new /support /support/new /addresses /addresses/new /account /sign-in"


@contextmanager
def visit(shop):
    # The shop speaks plain HTTP, so skip loading certificates.
    with httpx.Client(base_url=shop.url, follow_redirects=True, verify=False, trust_env=False) as client:
        yield client


@pytest.fixture
def shop():
    with open_shop() as shop:
        yield shop


@pytest.fixture
def customer(shop):
    with visit(shop) as client:
        client.post("/sign-in", data={"email": EMAIL, "password": PASSWORD})
        yield client


def test_a_visitor_can_read_the_json_view_and_change_nothing(shop):
    before = shop.store()
    with visit(shop) as visitor:
        refusal = visitor.post("/sign-in", data={"email": EMAIL, "password": "not-this-one"})
        assert "Wrong email or password" in refusal.text
        assert "not-this-one" not in refusal.text
        assert visitor.post("/cart/add", data={"sku": "mug"}).url.path == "/sign-in"
        assert visitor.get("/api/store").json() == before
        assert visitor.get("/api/tickets").json() == before["tickets"]
        assert "Try one of: store" in visitor.get("/api/ticket").json()["error"]
    assert PASSWORD not in str(before)


@pytest.mark.parametrize("level", LEVELS)
def test_every_page_draws_with_unique_ids(shop, customer, level):
    customer.post("/cart/add", data={"sku": "mug"})
    shop.set_churn(level, 2)
    for path in PAGES.split():
        page = customer.get(path)
        ids = re.findall(r' id="([^"]+)"', page.text)
        assert (page.status_code, page.url.path) == (200, path)
        assert len(ids) == len(set(ids)) > 0, path


def test_forms_are_read_by_their_churned_names(shop, customer):
    shop.set_churn("light", 4)
    form = {Churn("light", 4).name(name): value for name, value in {**ADDRESS, "default": "on"}.items()}
    assert not form.keys() >= ADDRESS.keys()
    assert "Saved" in customer.post("/addresses/new", data=form).text
    defaults = [(address["label"], address["name"]) for address in shop.store()["addresses"] if address["default"]]
    assert defaults == [("Büro", "山田")]


@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("/returns/new", {"order": "9", "reason": "Wrong size"}, "There is no order 9."),
        ("/returns/new", {"order": "5119", "reason": "Wrong size"}, "cannot be returned"),
        ("/returns/new", {"order": "5198"}, "Choose a reason."),
        ("/support/new", {"order": "5198"}, "Choose a topic."),
        ("/addresses/new", {**ADDRESS, "city": " "}, "still needs its city"),
        ("/addresses/new", {**ADDRESS, "label": "Home"}, "already have an address called Home"),
        ("/cart/add", {"sku": "canoe"}, "There is no product canoe."),
        ("/cart", {}, "Your cart is empty."),
    ],
)
def test_a_bad_form_names_its_fault_and_stores_nothing(shop, customer, path, form, message):
    before = shop.store()
    page = customer.post(path, data=form)
    assert page.status_code == 422
    assert message in page.text
    assert "Saved" not in page.text
    assert shop.store() == before


def test_a_refused_form_keeps_what_was_typed(customer):
    assert 'value="1 Elm &amp; Oak"' in customer.post("/addresses/new", data={**ADDRESS, "city": ""}).text


def test_an_oversized_form_is_refused(customer):
    assert customer.post("/support/new", content=b"x" * (MAX_FORM_BYTES + 1)).status_code == 413


def test_text_stays_text(customer):
    page = customer.post("/support/new", data={"order": "5198", "topic": "Damaged item", "message": "<b>torn</b>"})
    assert "&lt;b&gt;torn&lt;/b&gt;" in page.text


def test_saved_is_said_once(customer):
    assert "Saved" in customer.post("/addresses/remove", data={"label": "Home"}).text
    assert "Saved" not in customer.get("/addresses").text


def test_the_cart_becomes_an_order(shop, customer):
    for sku in ("mug", "tent", "mug"):
        customer.post("/cart/add", data={"sku": sku})
    customer.post("/cart/remove", data={"sku": "tent"})
    customer.post("/cart")
    assert shop.store()["orders"][0] == {"order": "5232", "items": "2 × Trail Mug", "total": 36, "status": "In transit"}
    assert shop.store()["cart"] == []


def test_reset_restores_the_store_and_signs_out(shop, customer):
    customer.post("/cart/add", data={"sku": "mug"})
    shop.reset()
    assert (shop.store()["cart"], shop.store()["sign_ins"]) == ([], 0)
    assert customer.get("/").url.path == "/sign-in"


def test_one_browser_stays_signed_in_to_two_shops(customer):
    with open_shop() as other:
        customer.post(other.url + "sign-in", data={"email": EMAIL, "password": PASSWORD})
        assert customer.get(other.url + "orders").url.path == "/orders"
    assert customer.get("/orders").url.path == "/orders"
