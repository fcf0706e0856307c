from shop import reports


def test_revenue_is_summed_by_week(spark):
    weeks = sorted(map(tuple, reports.weekly_revenue(spark).collect()))
    assert weeks == [(1, 10584, 20), (2, 4133, 43), (3, 46772, 108)]
