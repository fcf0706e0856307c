package dev.touchpaper.sbt

import java.lang.management.ManagementFactory

import scala.collection.JavaConverters._

import dev.touchpaper.core.launch.TestJvm
import dev.touchpaper.core.launch.TestJvm.Field
import dev.touchpaper.plugins.PluginOptions
import sbt.Keys._
import sbt._
import sbt.testing.{AnnotatedFingerprint, SubclassFingerprint}

/** Describes a project's `test` task to the runner. */
private[sbt] object TestTask {

  /** Those of sbt's own flags that tests in its JVM may rely on. */
  private val InheritedFlag = "-(Xmx|Xss|ea|-add-).*|-D(?!sbt\\.|jline\\.|scala\\.|jna\\.).*"

  def describe(options: TaskKey[PluginOptions]): Def.Initialize[Task[TestJvm]] = Def.task {
    val groups = (Test / test / testGrouping).value
    val settings = (Test / test / testOptions).value
    val tests = groups.flatMap(_.tests).filter(test => settings.forall(lets(_, test.name)))
    val jvm = new TestJvm
    jvm.add(Field.PROJECT_FOLDER, baseDirectory.value)
    jvm.addAll(Field.CLASS_PATH, (Test / test / fullClasspath).value.files.asJava)
    jvm.add(Field.TEST_FOLDERS, (Test / classDirectory).value)
    jvm.addAll(Field.CLASSES, tests.map(_.name).asJava)
    jvm.add(Field.FRAMEWORK, TestJvm.Framework.SCALATEST)
    jvm.add(Field.REPORTS, target.value / "test-reports")

    val inherited =
      ManagementFactory.getRuntimeMXBean.getInputArguments.asScala.filter(_.matches(InheritedFlag))
    val agent = options.value.agentFlag()
    val fork = groups
      .map(_.runPolicy)
      .collectFirst { case Tests.SubProcess(own) => own }
      .getOrElse(ForkOptions().withRunJVMOptions(agent +: inherited.toVector))
    jvm.add(Field.WORKING_FOLDER, fork.workingDirectory.getOrElse(file("")).getAbsoluteFile)
    jvm.add(Field.JAVA_HOME, fork.javaHome.getOrElse(file(sys.props("java.home"))))
    jvm.addAll(Field.FLAGS, fork.runJVMOptions.asJava)
    fork.envVars.foreach { case (name, value) => jvm.add(Field.VARIABLES, s"$name=$value") }

    val obstacles = Seq(
      "has several groups of tests" -> (groups.size > 1),
      "has tests of another framework than ScalaTest" -> !tests.forall(isScalaTest),
      "has a set-up, a clean-up or arguments in testOptions" -> !settings.forall(isFollowed)
    )
    val project = name.value
    for ((reason, applies) <- obstacles if applies && tests.nonEmpty)
      jvm.add(Field.OBSTACLES, s"$project $reason")
    jvm
  }

  private def lets(setting: TestOption, test: String): Boolean = setting match {
    case Tests.Filter(includes) => includes(test)
    case Tests.Exclude(names)   => !names.exists(_ == test)
    case _                      => true
  }

  private def isFollowed(setting: TestOption): Boolean = setting match {
    case _: Tests.Listeners | _: Tests.Filter | _: Tests.Exclude => true
    case Tests.Setup(step)                                       => step.isInstanceOf[TestRun.Step]
    case Tests.Cleanup(step)                                     => step.isInstanceOf[TestRun.Step]
    case Tests.Argument(_, arguments) => arguments.forall(_.startsWith("-o")) // What to print.
    case _                            => false
  }

  private def isScalaTest(test: TestDefinition): Boolean = test.fingerprint match {
    case suite: SubclassFingerprint    => suite.superclassName == "org.scalatest.Suite"
    case wrapped: AnnotatedFingerprint => wrapped.annotationName == "org.scalatest.WrapWith"
    case _                             => false
  }
}
