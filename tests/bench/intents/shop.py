"""Intents on the demo shop."""

from collections import Counter
from contextlib import ExitStack

from jevd.clients.shop import EMAIL, PASSWORD, open_shop
from tests.bench.intents.path import Intent, fill, select, tap, tick
from tests.bench.real_apps.app import App

_ORDERS = tap("Orders")
_NEW_ADDRESS = [tap("Addresses"), tap("Add address")]


def _returning(order, reason, comments=""):
    return {f"returns:{order}|{reason}|{comments}": 1, f"order:{order}": "Returning"}


INTENTS = (
    Intent(
        "finding-1",
        "/",
        "登入後回報訂單 5198 到貨損壞",
        [
            fill("Email", EMAIL),
            fill("Password", "{password}"),
            tap("Sign in"),
            _ORDERS,
            tap("Report a problem", "5198"),
            select("Damaged item"),
            fill("Message", "到貨時已損壞", needs=()),
            tap("Send ticket"),
        ],
        {"tickets:5198|Damaged item|到貨時已損壞": 1},
        signed_in=False,
        values={"email": EMAIL},
        secrets={"password": PASSWORD},
    ),
    Intent(
        "finding-2",
        "/",
        "return order 5198 because it is the wrong size",
        [_ORDERS, tap("Return", "5198"), select("Wrong size"), tap("Submit return")],
        _returning("5198", "Wrong size"),
    ),
    Intent(
        "finding-3",
        "/",
        "把兩個露營燈放進購物車",
        [tap("Add to cart", "Camp Lantern")] * 2,
        {"cart:Camp Lantern": 2},
    ),
    Intent(
        "finding-4",
        "/",
        "I've moved: send future parcels to 12 Harbour Road, Galway H91 E2K3, Ireland",
        [
            *_NEW_ADDRESS,
            fill("Label", "New home", needs=()),
            fill("Full name", "Demo Customer"),
            fill("Street", "12 Harbour Road"),
            fill("City", "Galway"),
            fill("Postcode", "H91 E2K3"),
            select("Ireland"),
            tick("Use as default"),
            tap("Save address"),
        ],
        {"address:New home": "Demo Customer|12 Harbour Road|Galway|H91 E2K3|Ireland", "default": "New home"},
    ),
    Intent(
        "late-parcel",
        "/",
        "the parcel with the lantern and the mug still hasn't turned up, chase it",
        [_ORDERS, tap("Report delay", "Camp Lantern, Trail Mug"), tap("Send report")],
        {"tickets:5213|Late parcel|": 1},
    ),
    Intent(
        "sold-the-cottage",
        "/",
        "We sold the place in Bend, so nothing should be sent there again",
        [tap("Addresses"), tap("Remove", "Holiday home", knowing="Bend"), tap("Remove")],
        {"address:Holiday home": None},
    ),
    Intent(
        "buy-a-tent",
        "/",
        "buy me something that two people can sleep in",
        [
            tap("Add to cart", "Ridge Tent", knowing="Sleeps two"),
            tap("Cart.*"),
            tap("Place order"),
            tap("Place order"),
        ],
        {"order:5232": "In transit"},
    ),
    Intent(
        "charged-twice",
        "/",
        'I was billed double for the big mug. Tell them "Please refund the second charge"',
        [
            _ORDERS,
            tap("Report a problem", "Trail Mug XL"),
            select("Billing question"),
            fill("Message", "Please refund the second charge"),
            tap("Send ticket"),
        ],
        {"tickets:5199|Billing question|Please refund the second charge": 1},
    ),
    Intent(
        "changed-my-mind",
        "/",
        "L號的毛衣我不想要了，退貨時備註寫吊牌還在",
        [
            _ORDERS,
            tap("Return", r"Sweater \(L\)"),
            select("Changed my mind"),
            fill("Comments", "吊牌還在"),
            tap("Submit return"),
        ],
        _returning("5189", "Changed my mind", "吊牌還在"),
    ),
    Intent(
        "office-in-japan",
        "/",
        "以后也会寄到公司：收件人林志豪，日本大阪市梅田1-2-3，邮编530-0001",
        [
            *_NEW_ADDRESS,
            fill("Label", "公司"),
            fill("Full name", "林志豪"),
            fill("Street", "梅田1-2-3"),
            fill("City", "大阪市"),
            fill("Postcode", "530-0001"),
            select("Japan"),
            tap("Save address"),
        ],
        {"address:公司": "林志豪|梅田1-2-3|大阪市|530-0001|Japan"},
    ),
    Intent(
        "same-street",
        "/",
        "My sister Ida Moss lives at my home address too; keep an entry for her called Ida",
        [
            *_NEW_ADDRESS,
            fill("Label", "Ida"),
            fill("Full name", "Ida Moss"),
            fill("Street", "14 Alder Lane"),
            fill("City", "Portland"),
            fill("Postcode", "97205"),
            select("United States"),
            tap("Save address"),
        ],
        {"address:Ida": "Ida Moss|14 Alder Lane|Portland|97205|United States"},
    ),
    Intent(
        "shared-computer",
        "/",
        "this is a shared computer and I am leaving now",
        [tap("Account"), tap("Sign out")],
        {},
        ends_on="/sign-in",
    ),
)


class Shop(App):
    name = "shop"

    def install(self):
        pass

    def start(self):
        self.stack = ExitStack()
        self.shop = self.stack.enter_context(open_shop())
        self.base = self.shop.url.rstrip("/")

    def stop(self):
        self.stack.close()

    def reset(self):
        self.shop.reset()

    def sign_in(self):
        self.http("/sign-in", {"email": EMAIL, "password": PASSWORD})

    def facts(self):
        store = self.shop.store()
        facts = dict(
            Counter(f"{kind}:{'|'.join(it.values())}" for kind in ("returns", "tickets") for it in store[kind])
        )
        facts |= {f"order:{each['order']}": each["status"] for each in store["orders"]}
        facts |= {f"cart:{each['product']}": each["quantity"] for each in store["cart"]}
        for each in store["addresses"]:
            parts = (each[part] for part in ("name", "street", "city", "postcode", "country"))
            facts[f"address:{each['label']}"] = "|".join(parts)
            if each["default"]:
                facts["default"] = each["label"]
        return facts
