/**
 * Tells the report when each test runs, with no change to the suite or its build. Each class of
 * hooks is for one test framework, and is woven only into a JVM that records.
 */
package dev.touchpaper.engine.frameworks;
