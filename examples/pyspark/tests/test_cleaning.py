from shop import cleaning


def test_only_valid_orders_stay(orders):
    kept = cleaning.valid_orders(orders).collect()
    assert [order.units for order in kept] == [1, 4, 5, 19, 20, 39, 40, 50]


def test_skus_are_tidied(orders):
    assert cleaning.with_tidy_skus(orders).first().sku == "00TEA-"
