package dev.touchpaper.runner.plan;

/** What is handed to a worker at a time. */
public enum Grain {
  CLASS,
  /** The classes of one source file. */
  FILE,
  /** One test method. Its class is set up for each. */
  TEST
}
