from shop import shipping


def test_a_fee_goes_by_zone_and_weight(spark):
    parcels = [("home", 499), ("near", 500), ("far", 1000), ("island", 2500)]
    fees = shipping.with_fees(spark.createDataFrame(parcels, "zone string, grams int"))
    assert [parcel.fee for parcel in fees.collect()] == [315, 710, 1240, 1930]
