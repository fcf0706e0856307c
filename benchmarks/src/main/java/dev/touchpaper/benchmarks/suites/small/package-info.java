/**
 * 300 small tests: twelve kinds of query, five shapes of each kind, five variants of each shape. A
 * variant swaps a whole expression, not a literal, so each test has generated code of its own. One
 * shape of each kind is tagged {@code sample}, for the runs that restart the session.
 */
package dev.touchpaper.benchmarks.suites.small;
