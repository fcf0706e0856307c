from pyspark.sql import functions as F


def with_fees(parcels):
    @F.udf("int")
    def fee(zone, grams):
        from shop.tariffs import fee_for

        return fee_for(zone, grams)

    return parcels.withColumn("fee", fee("zone", "grams"))
