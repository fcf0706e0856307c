/**
 * Runs ScalaTest's suites on the JUnit Platform. It names only those members of Scala's that 2.12
 * and 2.13 have alike, and is loaded only for a project that has ScalaTest.
 */
package dev.touchpaper.daemon.scalatest;
