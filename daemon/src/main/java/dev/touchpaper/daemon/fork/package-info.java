/**
 * Selection by change in a JVM that Surefire or Gradle has forked. JUnit loads three services: one
 * takes unaffected classes out of the plan, one reports their tests as skipped, and one records
 * what the rest use.
 */
package dev.touchpaper.daemon.fork;
