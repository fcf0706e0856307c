/**
 * Runs test suites in child JVMs and reports what each test did and what the run cost. Shared by
 * the benchmarks and the conformance checks; knows nothing of the engine.
 */
package dev.touchpaper.harness;
