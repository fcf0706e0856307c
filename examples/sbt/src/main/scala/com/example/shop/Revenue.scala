package com.example.shop

import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.functions.sum

final case class Order(customer: String, amount: Option[Double])

object Revenue {
  def byCustomer(orders: DataFrame): DataFrame =
    orders.groupBy("customer").agg(sum("amount").as("total"))
}
