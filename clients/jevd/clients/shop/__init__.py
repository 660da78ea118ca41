"""The demo shop: a small web app with a readable store, seeded UI churn and a switch that makes it lie."""

from jevd.clients.shop.server import Shop, open_shop
from jevd.clients.shop.store import EMAIL, PASSWORD

__all__ = ["EMAIL", "PASSWORD", "Shop", "open_shop"]
