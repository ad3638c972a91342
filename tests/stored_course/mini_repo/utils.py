"""Price arithmetic."""

from config import DELIVERY_FEE, FREE_DELIVERY_FROM


def total_price(prices: list[int]) -> int:
    """Add up the prices, with delivery for a small order."""
    goods = sum(prices)
    delivery = 0 if goods >= FREE_DELIVERY_FROM else DELIVERY_FEE
    return goods + delivery
