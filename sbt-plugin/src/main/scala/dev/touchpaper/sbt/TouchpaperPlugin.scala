package dev.touchpaper.sbt

import scala.collection.JavaConverters._

import dev.touchpaper.core.launch.AgentEnvironment
import dev.touchpaper.plugins.PluginOptions
import sbt.Keys._
import sbt._

/** Puts the engine under `test`, `testOnly` and `testQuick`. */
object TouchpaperPlugin extends AutoPlugin {
  override def trigger: PluginTrigger = allRequirements
  override def requires: Plugins = plugins.JvmPlugin

  object autoImport {
    val touchpaperOptions = settingKey[Map[String, String]]("The engine's options, by name.")
    val touchpaperDescribe =
      taskKey[Unit]("Compiles the tests, and tells touchpaper test how to run them.")
  }
  import autoImport._

  private val touchpaperResolved =
    taskKey[PluginOptions]("The options in force.").withRank(KeyRanks.Invisible)
  private val touchpaperClearReports =
    taskKey[Unit]("Empties the reports' folders.").withRank(KeyRanks.Invisible)

  override def globalSettings: Seq[Setting[_]] = Seq(
    touchpaperOptions := Map.empty,
    // A task runs once in a command, so no project clears what another has begun to record.
    touchpaperClearReports := touchpaperResolved.?.all(ScopeFilter(inAnyProject)).value.flatten
      .foreach(_.report().ifPresent(_.clear()))
  )

  override def projectSettings: Seq[Setting[_]] = Seq(
    touchpaperResolved := PluginOptions.of(
      touchpaperOptions.value.asJava,
      System.getProperties,
      baseDirectory.value.toPath,
      (LocalRootProject / baseDirectory).value.toPath
    ),
    touchpaperDescribe := println(TestTask.describe(touchpaperResolved).value.toLine),
    // For tests in sbt's own JVM, which cannot be given an agent.
    Test / unmanagedJars += Attributed.blank(AgentEnvironment.engineJar().toFile),
    Test / testLoader := new TestRun(touchpaperResolved.value, streams.value.log)
      .prepare((Test / testLoader).value)
  ) ++ Seq[Scoped](test, testOnly, testQuick).flatMap(task => inConfig(Test)(inTask(task)(engine)))

  /** In each task's own scope, so that a build's `Test / javaOptions :=` does not undo them. */
  private def engine: Seq[Setting[_]] = Seq(
    testGrouping := {
      val flags = touchpaperResolved.value.jvmFlags().asScala.toVector
      testGrouping.value.map { group =>
        group.runPolicy match {
          case Tests.SubProcess(fork) =>
            group.withRunPolicy(
              Tests.SubProcess(fork.withRunJVMOptions(flags ++ fork.runJVMOptions))
            )
          case _ => group
        }
      }
    },
    testOptions := {
      (Global / touchpaperClearReports).value
      val run = new TestRun(touchpaperResolved.value, streams.value.log)
      Tests.Setup(run.begin) +: testOptions.value :+ Tests.Cleanup(run.end)
    }
  )
}
