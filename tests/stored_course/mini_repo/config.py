"""Settings of the orders service. Money is counted in cents."""

DELIVERY_FEE = 300

# An order worth this much is delivered free.
FREE_DELIVERY_FROM = 5000
