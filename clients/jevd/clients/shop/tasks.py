"""Six things to do in the shop, each worded twice, with the checks that prove it from the store."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from jevd.clients.shop.store import EMAIL

# Needs the secret `password`. Every task but `sign_in` starts where this goal ends.
SIGN_IN = f"sign in as {EMAIL} with password {{password}}"


@dataclass(frozen=True)
class Task:
    name: str
    goal: str
    """The intent alone, which takes a model."""
    steps: str
    """The same, spelled out for the local decider."""
    values: Mapping[str, str]
    counts: tuple[str, ...]
    """JMESPath counts on the store, each of which the task raises by one."""

    def expect(self, shop_url: str) -> list[dict[str, Any]]:
        """The task's checks against the shop at that URL, with its values already filled in."""
        store = urljoin(shop_url, "/api/store")
        return [{"http": store, "path": count.format_map(self.values), "changes_by": 1} for count in self.counts]


# A task that writes has two counts: the right record is there, and no other came with it.
TASKS = {
    task.name: task
    for task in (
        Task(
            "sign_in",
            goal=SIGN_IN,
            steps=f"type {EMAIL} into Email, type {{password}} into Password and click Sign in",
            values={},
            counts=("sign_ins",),
        ),
        Task(
            "add_to_cart",
            goal="put one {product} in the cart",
            steps="open Products and click Add to cart in the row with {product}",
            values={"product": "Camp Lantern"},
            counts=("sum(cart[?product=='{product}'].quantity)", "sum(cart[].quantity)"),
        ),
        Task(
            "return_order",
            goal="return order {order} because it is the wrong size",
            steps='open Orders, click Return in the row with {order}, choose "Wrong size" for Reason'
            " and click Submit return",
            values={"order": "5198"},
            counts=("length(returns[?order=='{order}' && reason=='Wrong size'])", "length(returns)"),
        ),
        Task(
            "report_late",
            goal="tell the shop that the parcel for order {order} is late",
            steps="open Orders, click Report delay in the row with {order} and click Send report",
            values={"order": "5213"},
            counts=("length(tickets[?order=='{order}' && topic=='Late parcel'])", "length(tickets)"),
        ),
        Task(
            "report_damage",
            goal="report that order {order} arrived damaged",
            steps='open Orders, click "Report a problem" in the row with {order}, choose "Damaged item" for Topic,'
            ' type "The sleeve is torn" into Message and click Send ticket',
            values={"order": "5198"},
            counts=("length(tickets[?order=='{order}' && topic=='Damaged item'])", "length(tickets)"),
        ),
        Task(
            "add_address",
            goal="add an address labelled {label} for {name} at {street}, {city}, {postcode}, {country}",
            steps="open Addresses, click Add address, type {label} into Label, type {name} into Full name,"
            " type {street} into Street, type {city} into City, type {postcode} into Postcode,"
            " choose {country} for Country and click Save address",
            values={
                "label": "Office",
                "name": "Demo Customer",
                "street": "12 Harbour Road",
                "city": "Galway",
                "postcode": "H91 E2K3",
                "country": "Ireland",
            },
            counts=(
                "length(addresses[?label=='{label}' && name=='{name}' && street=='{street}' && city=='{city}'"
                " && postcode=='{postcode}' && country=='{country}'])",
                "length(addresses)",
            ),
        ),
    )
}
