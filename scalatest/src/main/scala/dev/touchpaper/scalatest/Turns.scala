package dev.touchpaper.scalatest

import dev.touchpaper.kit.Scope

/** Tables and the cache belong to the whole JVM, and sbt runs suites side by side. */
private[scalatest] object Turns {
  @volatile private var open: List[Scope] = Nil

  def current(user: String): Scope = open.headOption.getOrElse(outsideATest(user))

  def outsideATest(user: String): Nothing =
    throw new IllegalStateException(
      s"$user needs a running SparkSuite: use it in a test or in beforeAll."
    )

  /** Waits for any other suite, and then opens the scope for the body. */
  def take[A](create: => Scope)(body: Scope => A): A = synchronized {
    val scope = create
    open ::= scope
    try body(scope)
    finally {
      open = open.tail
      scope.close()
    }
  }

  /** ScalaTest does not say which suite is the last, so each cleans up as if it were. */
  def ofSuite[A](body: => A): A = synchronized {
    try body
    finally if (open.isEmpty) Scope.endOfRun()
  }
}
