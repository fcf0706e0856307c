package dev.touchpaper.scalatest

import scala.annotation.unchecked.uncheckedStable

import dev.touchpaper.assertions.{DatasetAssert, SparkAssertions, TestData}
import dev.touchpaper.engine.Engine
import dev.touchpaper.kit.Scope
import org.apache.spark.sql.{Dataset, Row, SparkSession}
import org.scalatest.{Args, BeforeAndAfterAll, BeforeAndAfterEach, Status, TestSuite}

/**
 * Runs a suite's tests on the JVM's shared local Spark, in UTC and with the `unit` profile, and
 * tags them `unit`. What a test leaves in Spark is gone before the next one, and what `beforeAll`
 * made lasts for the suite.
 *
 * It extends ScalaTest's two traits so that, wherever a suite mixes them in, they run inside it.
 */
trait SparkSuite extends BeforeAndAfterAll with BeforeAndAfterEach { this: TestSuite =>
  Engine.install()

  @volatile private var innermost: Option[Scope] = None

  /** The suite's settings, static ones too. Override it with a `def`. */
  protected def sparkSettings: Map[String, String] = Map.empty

  private[scalatest] def isEndToEnd: Boolean = false

  /** The running session. It is stable enough for `import spark.implicits._`. */
  @uncheckedStable
  protected final implicit def spark: SparkSession =
    innermost.fold(inSuite(_.session()))(_.session())

  /** A path that the executors can reach too, and that is deleted after the test. */
  protected final def scratchPath(name: String): String =
    innermost.getOrElse(Turns.outsideATest("scratchPath")).scratch() + "/" + name

  /** A Dataset from a table with a typed header. */
  protected final def table(text: String): Dataset[Row] = TestData.table(spark, text)

  protected final def assertThatDataset[T](actual: Dataset[T]): DatasetAssert[T] =
    SparkAssertions.assertThatDataset(actual)

  abstract override def tags: Map[String, Set[String]] = {
    val own = super.tags
    val tier = if (isEndToEnd) "e2e" else "unit"
    own ++ testNames.toList.map(test => test -> (own.getOrElse(test, Set.empty[String]) + tier))
  }

  abstract override def run(testName: Option[String], args: Args): Status =
    if (testName.isEmpty && expectedTestCount(args.filter) == 0) super.run(testName, args)
    else
      Turns.ofSuite(inSuite(inside(_)(super.run(testName, args))))

  abstract override protected def runTest(testName: String, args: Args): Status =
    innermost.fold(super.runTest(testName, args)) { suite =>
      Turns.take(suite.nested(new java.util.HashMap))(inside(_)(super.runTest(testName, args)))
    }

  private def inSuite[A](body: Scope => A): A = {
    val settings = new java.util.LinkedHashMap[String, String]
    sparkSettings.foreach { case (key, value) => settings.put(key, value) }
    Turns.take(Scope.outermost(isEndToEnd, settings))(body)
  }

  private def inside[A](scope: Scope)(body: => A): A = {
    val outer = innermost
    scope.session()
    innermost = Some(scope)
    try body
    finally innermost = outer
  }
}

/** Like [[SparkSuite]], with the `e2e` profile and tag, and on the `cluster` option's Spark. */
trait SparkEndToEndSuite extends SparkSuite { this: TestSuite =>
  override private[scalatest] def isEndToEnd: Boolean = true
}
