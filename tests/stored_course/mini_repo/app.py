"""A tiny orders service: the repository that the lesson's graphs read."""

from db import find_order, save_order
from utils import total_price


def place_order(customer: str, prices: list[int]) -> int:
    """Store a new order and return its number."""
    return save_order(customer, total_price(prices))


if __name__ == "__main__":
    print(find_order(place_order("Ada", [1200, 450])))
