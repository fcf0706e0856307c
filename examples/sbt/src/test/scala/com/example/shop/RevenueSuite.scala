package com.example.shop

import dev.touchpaper.scalatest.{Fixture, SparkSuite}
import org.scalatest.funsuite.AnyFunSuite

object ShopFixtures {
  val orders = Fixture { spark =>
    spark.range(500).selectExpr("concat('c', id % 100) AS customer", "2d AS amount")
  }
}

class RevenueSuite extends AnyFunSuite with SparkSuite {
  import spark.implicits._

  override def sparkSettings = Map("spark.sql.ansi.enabled" -> "true")

  test("sums each customer's orders") {
    val orders = Seq(Order("Ada", Some(10)), Order("Ada", Some(2.5)), Order("Grace", None)).toDF()

    assertThatDataset(Revenue.byCustomer(orders))
      .isEqualTo(Seq(("Ada", Some(12.5)), ("Grace", None)))
  }

  test("has a row for each customer") {
    assertThatDataset(Revenue.byCustomer(ShopFixtures.orders())).hasRowCount(100)
  }
}
