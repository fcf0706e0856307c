package dev.touchpaper.sbt

import java.io.IOException

import dev.touchpaper.engine.agent.Guest
import dev.touchpaper.plugins.PluginOptions
import sbt.Logger

/** What happens around one project's tests. sbt passes their loader if they are in its own JVM. */
private[sbt] final class TestRun(options: PluginOptions, log: Logger) {
  def prepare(loader: ClassLoader): ClassLoader = {
    for (guest <- guestIn(loader))
      guest.getMethod("prepare", classOf[java.util.Map[_, _]]).invoke(null, options.byName())
    loader
  }

  val begin: TestRun.Step = guestIn(_).foreach(_.getMethod("begin").invoke(null))

  val end: TestRun.Step = loader => {
    guestIn(loader).foreach(_.getMethod("end").invoke(null))
    try TestRun.synchronized(options.report().flatMap(_.write()).ifPresent(log.info(_)))
    catch { case e: IOException => log.warn("Touchpaper: " + e.getMessage) }
  }

  /** The copy of the engine that is beside the tests' Spark. */
  private def guestIn(loader: ClassLoader): Option[Class[_]] =
    Option(loader.getResource("org/apache/spark/SparkContext.class"))
      .map(_ => loader.loadClass(classOf[Guest].getName))
}

private[sbt] object TestRun {

  /** Tells this plugin's set-up and clean-up from a build's own. */
  trait Step extends (ClassLoader => Unit)
}
