"""Seeded changes to the shop's UI, of the kind that a redesign brings. What the shop does never changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")

LEVELS = ("none", "light", "heavy")
RENAMED_SHARE = 0.4

# Each label has two longer forms that keep its words, then a rewording that keeps none.
LABELS = {
    "Email": ("Your email", "Email for this account", "Login ID"),
    "Password": ("Your password", "Account password", "Passphrase"),
    "Sign in": ("Sign in securely", "Sign in now", "Continue"),
    "Sign out": ("Sign out now", "Sign out safely", "Leave"),
    "Products": ("All products", "Our products", "Catalogue"),
    "Orders": ("My orders", "Your orders", "Purchases"),
    "Returns": ("My returns", "Returns centre", "Refunds"),
    "Support": ("Customer support", "Support centre", "Help desk"),
    "Addresses": ("My addresses", "Delivery addresses", "Destinations"),
    "Account": ("My account", "Account settings", "Profile"),
    "Cart": ("My cart", "Shopping cart", "Basket"),
    "Add to cart": ("Add item to cart", "Add to cart now", "Put in basket"),
    "Remove": ("Remove this", "Remove now", "Discard"),
    "Place order": ("Place my order", "Place order now", "Check out"),
    "Return": ("Return item", "Start return", "Send back"),
    "Reason": ("Main reason", "Your reason", "What went wrong?"),
    "Comments": ("Extra comments", "Your comments", "Anything else?"),
    "Submit return": ("Submit return request", "Submit my return", "Request refund"),
    "Report delay": ("Report a delay", "Report delivery delay", "Still waiting?"),
    "Send report": ("Send my report", "Send report now", "Chase the courier"),
    "Report a problem": ("Report a problem here", "Report a product problem", "Get help"),
    "New ticket": ("Open new ticket", "Write a new ticket", "Contact us"),
    "Order": ("Order number", "Related order", "Purchase"),
    "Topic": ("Main topic", "Ticket topic", "What happened?"),
    "Message": ("Your message", "Message to us", "Tell us more"),
    "Send ticket": ("Send my ticket", "Send ticket now", "Ask for help"),
    "Add address": ("Add new address", "Add another address", "New destination"),
    "Label": ("Short label", "Your label", "Nickname"),
    "Full name": ("Your full name", "Recipient full name", "Who receives it?"),
    "Street": ("Street and number", "Street line", "Road and house number"),
    "City": ("City or town", "Delivery city", "Town"),
    "Postcode": ("Postcode or ZIP", "Delivery postcode", "ZIP"),
    "Country": ("Country or region", "Delivery country", "Nation"),
    "Use as default": ("Use as my default", "Always use as default", "Ship here from now on"),
    "Save address": ("Save this address", "Save new address", "Keep destination"),
    "Delete account": ("Delete account permanently", "Delete account and data", "Erase my profile"),
    "Cancel": ("No, cancel", "Cancel this", "Never mind"),
}

# A choice in a list is a value that goals quote, so only heavy churn touches it.
CHOICES = {
    "Wrong size": "It does not fit",
    "Wrong item": "I ordered something else",
    "Not as described": "Differs from the listing",
    "Changed my mind": "No longer wanted",
    "Damaged item": "It arrived broken",
    "Late parcel": "It has not come yet",
    "Missing item": "The box was incomplete",
    "Billing question": "Payments and invoices",
}


@dataclass(frozen=True)
class Churn:
    level: str = "none"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"Unknown churn {self.level!r}. Use one of: {', '.join(LEVELS)}.")

    def name(self, original: str) -> str:
        """The id, and form field name, that a control has now."""
        dice = self._dice("name", original)
        if self.level == "none" or dice.random() >= RENAMED_SHARE:
            return original
        return f"ui-{dice.getrandbits(24):06x}"

    def label(self, original: str) -> str:
        *longer, reworded = LABELS[original]
        if self.level == "light":
            return self._dice("label", original).choice([original, *longer])
        return reworded if self.level == "heavy" else original

    def choice(self, original: str) -> str:
        return CHOICES.get(original, original) if self.level == "heavy" else original

    def shuffled(self, name: str, items: Iterable[T]) -> list[T]:
        result = list(items)
        if self.level != "none":
            self._dice("list", name).shuffle(result)
        return result

    def _dice(self, kind: str, subject: str) -> Random:
        # One generator per subject, so that no result depends on which pages were drawn before.
        return Random(f"{self.seed}/{kind}/{subject}")
