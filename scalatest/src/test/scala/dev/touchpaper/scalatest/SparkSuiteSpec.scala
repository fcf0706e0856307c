package dev.touchpaper.scalatest

import java.util.TimeZone

import org.apache.spark.sql.SparkSession
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

final case class Address(city: String)
final case class Customer(name: String, age: Option[Int], homes: Seq[Address], debt: BigDecimal)
final case class Renamed(title: String, age: Option[Int], homes: Seq[Address], debt: BigDecimal)

object Fixtures {
  var builds = 0
  val numbers: Fixture[java.lang.Long] = Fixture { spark =>
    builds += 1
    spark.range(3)
  }
  val doubled: Fixture[org.apache.spark.sql.Row] = Fixture(_ => numbers().selectExpr("id * 2 AS n"))
}

class SparkSuiteSpec extends AnyFunSuite with SparkSuite with BeforeAndAfterAll {
  import spark.implicits._

  override protected def sparkSettings: Map[String, String] = Map(
    "spark.sql.ansi.enabled" -> "true"
  )

  override def beforeAll(): Unit = Seq(1).toDF("n").createTempView("of_the_suite")

  private val ada = Customer("Ada", None, Seq(Address("London")), BigDecimal("1.5"))

  for (turn <- 1 to 2)
    test(s"each test starts clean, with the suite's settings and views ($turn)") {
      assert(spark.conf.get("spark.sql.ansi.enabled") == "true")
      assert(spark.catalog.tableExists("of_the_suite") && !spark.catalog.tableExists("of_a_test"))
      assert(SparkSession.builder().getOrCreate() eq spark)
      assert(TimeZone.getDefault.getID == "UTC")
      spark.conf.set("spark.sql.ansi.enabled", "false")
      spark.range(1).createTempView("of_a_test")
    }

  test("a Seq of case classes is the expected rows of a Dataset and of a DataFrame") {
    assertThatDataset(Seq(ada).toDS()).isEqualTo(Seq(ada))
    assertThatDataset(Seq(ada).toDF())
      .isEqualTo(Seq(ada))
      .isNotEqualTo(Seq(ada.copy(age = Some(36))))
  }

  test("a case class is held to its names, and its values are not rounded") {
    val frame = Seq(ada).toDF()
    assertThatDataset(frame).isNotEqualTo(Seq(Renamed("Ada", None, ada.homes, ada.debt)))
    assertThatDataset(frame).isNotEqualTo(Seq(ada.copy(debt = BigDecimal("1.5000000000000000001"))))
  }

  test("tuples, Options and bare values are rows too") {
    val frame = table("""
      | name: string | age: int |
      | Ada          | null     |
      | Grace        | 85       |
      """)
    assertThatDataset(frame).isEqualTo(Seq(("Grace", Some(85)), ("Ada", None)))
    assertThatDataset(frame.select("age")).isEqualTo(Vector(None, Some(85)))
    val failure = intercept[AssertionError](assertThatDataset(frame).isEqualTo(Seq(("Ada", None))))
    assert(failure.getMessage.contains("Grace"))
  }

  test("a scratch path can be written and read") {
    spark.range(2).write.json(scratchPath("out"))
    assertThatDataset(spark.read.json(scratchPath("out"))).isEqualTo(Seq(0, 1))
  }

  test("a fixture may use another, and this test stops Spark") {
    assertThatDataset(Fixtures.doubled()).isEqualTo(Seq(0, 2, 4))
    spark.stop()
  }

  test("a fixture is built once, and outlasts a restart") {
    assertThatDataset(Fixtures.numbers()).hasRowCount(3)
    assert(Fixtures.builds == 1)
    assert(tags(testNames.head) == Set("unit"))
  }
}

class SparkEndToEndSuiteSpec extends AnyFunSuite with SparkEndToEndSuite {
  test("it has the other tier's master and tag") {
    assert(spark.sparkContext.master == "local[*]")
    assert(tags(testNames.head) == Set("e2e"))
  }
}
