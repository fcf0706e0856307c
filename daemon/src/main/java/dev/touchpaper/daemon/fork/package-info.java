/**
 * Selection by change in a JVM that Maven or Gradle has forked. JUnit loads three services: one
 * takes unaffected classes out of the plan, one reports their tests as skipped, and one records
 * what the rest use. ScalaTest's runner is patched to do the same.
 */
package dev.touchpaper.daemon.fork;
