from shop import pricing


def test_larger_orders_earn_discounts(orders):
    totals = [order.total for order in pricing.with_totals(orders).collect()]
    assert totals == [0, 200, 800, 900, 3420, 3000, 5850, 5600, 7000, 7140, 600]
