"""Orders, kept in memory and numbered from 1."""

ORDERS: dict[int, tuple[str, int]] = {}


def save_order(customer: str, total: int) -> int:
    """Store an order under the next free number."""
    number = len(ORDERS) + 1
    ORDERS[number] = (customer, total)
    return number


def find_order(number: int) -> tuple[str, int] | None:
    """Return an order's customer and total, if there is such an order."""
    return ORDERS.get(number)
