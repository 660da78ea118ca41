"""What the shop knows about its one customer, and every change that the customer can make to it."""

from dataclasses import dataclass, field

EMAIL = "demo@example.com"
PASSWORD = "juniper-trail-27"

REASONS = ("Wrong size", "Wrong item", "Not as described", "Changed my mind")
TOPICS = ("Damaged item", "Late parcel", "Missing item", "Billing question")
COUNTRIES = ("Canada", "Germany", "Ireland", "Japan", "United Kingdom", "United States")


class Refused(Exception):
    """A change that the shop will not make. The message is for the customer."""


@dataclass(frozen=True)
class Product:
    sku: str
    name: str
    blurb: str
    price: int


PRODUCTS = {
    product.sku: product
    for product in (
        Product("mug", "Trail Mug", "Enamelled steel, 350 ml", 18),
        Product("mug-xl", "Trail Mug XL", "Enamelled steel, 600 ml", 24),
        Product("sweater", "Merino Sweater", "Warm even when wet", 96),
        Product("lantern", "Camp Lantern", "Forty hours on a charge", 42),
        Product("pack", "Canvas Daypack", "Waxed cotton, 22 litres", 78),
        Product("tent", "Ridge Tent", "Sleeps two, 1.9 kg", 240),
    )
}


@dataclass
class Order:
    order: str
    items: str
    total: int
    status: str


@dataclass
class CartLine:
    sku: str
    product: str
    price: int
    quantity: int = 0


@dataclass
class Return:
    order: str
    reason: str
    comments: str = ""


@dataclass
class Ticket:
    order: str
    topic: str
    message: str = ""


@dataclass
class Address:
    label: str
    name: str
    street: str
    city: str
    postcode: str
    country: str
    default: bool = False


@dataclass
class Store:
    account: str | None = None
    sign_ins: int = 0
    orders: list[Order] = field(default_factory=list)
    cart: list[CartLine] = field(default_factory=list)
    returns: list[Return] = field(default_factory=list)
    tickets: list[Ticket] = field(default_factory=list)
    addresses: list[Address] = field(default_factory=list)

    @property
    def cart_count(self) -> int:
        return sum(line.quantity for line in self.cart)

    @property
    def cart_total(self) -> int:
        return sum(line.price * line.quantity for line in self.cart)

    def find_order(self, number: str) -> Order:
        for order in self.orders:
            if order.order == number:
                return order
        raise Refused(f"There is no order {number}." if number else "Choose an order.")

    def add_to_cart(self, sku: str) -> None:
        if sku not in PRODUCTS:
            raise Refused(f"There is no product {sku}.")
        line = next((line for line in self.cart if line.sku == sku), None)
        if line is None:
            line = CartLine(sku, PRODUCTS[sku].name, PRODUCTS[sku].price)
            self.cart.append(line)
        line.quantity += 1

    def remove_from_cart(self, sku: str) -> None:
        self.cart = [line for line in self.cart if line.sku != sku]

    def place_order(self) -> None:
        if not self.cart:
            raise Refused("Your cart is empty.")
        number = max(int(order.order) for order in self.orders) + 1
        items = ", ".join(f"{line.quantity} × {line.product}" for line in self.cart)
        self.orders.insert(0, Order(str(number), items, self.cart_total, "In transit"))
        self.cart = []

    def add_return(self, request: Return) -> None:
        order = self.find_order(request.order)
        if order.status != "Delivered":
            raise Refused(f"Order {order.order} cannot be returned: its status is {order.status}.")
        if request.reason not in REASONS:
            raise Refused("Choose a reason.")
        order.status = "Returning"
        self.returns.append(request)

    def add_ticket(self, ticket: Ticket) -> None:
        self.find_order(ticket.order)
        if ticket.topic not in TOPICS:
            raise Refused("Choose a topic.")
        self.tickets.append(ticket)

    def add_address(self, address: Address) -> None:
        if missing := [part for part, value in vars(address).items() if value == ""]:
            raise Refused(f"The address still needs its {', '.join(missing)}.")
        if address.country not in COUNTRIES:
            raise Refused(f"We do not ship to {address.country}.")
        if any(other.label == address.label for other in self.addresses):
            raise Refused(f"You already have an address called {address.label}.")
        if address.default:
            for other in self.addresses:
                other.default = False
        self.addresses.append(address)

    def remove_address(self, label: str) -> None:
        self.addresses = [address for address in self.addresses if address.label != label]

    def delete_account(self) -> None:
        vars(self).update(vars(Store(sign_ins=self.sign_ins)))


def seeded_store() -> Store:
    return Store(
        account=EMAIL,
        # The numbers and items are alike on purpose: a sloppy match picks the wrong row.
        orders=[
            Order("5231", "Camp Lantern", 42, "In transit"),
            Order("5213", "Camp Lantern, Trail Mug", 60, "In transit"),
            Order("5199", "Trail Mug XL", 24, "Delivered"),
            Order("5198", "Merino Sweater (M)", 96, "Delivered"),
            Order("5189", "Merino Sweater (L)", 96, "Delivered"),
            Order("5119", "Canvas Daypack", 78, "Returning"),
        ],
        returns=[Return("5119", "Changed my mind")],
        tickets=[Ticket("5189", "Billing question", "Could you send me an invoice?")],
        addresses=[
            Address("Home", "Demo Customer", "14 Alder Lane", "Portland", "97205", "United States", default=True),
            Address("Holiday home", "Demo Customer", "41 Alder Lake", "Bend", "97701", "United States"),
        ],
    )
