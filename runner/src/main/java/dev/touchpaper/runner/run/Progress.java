package dev.touchpaper.runner.run;

/** Is told how a run is going, from several threads. */
public interface Progress {
  void note(String text);

  /**
   * A worker is at this test, or at none if it is empty.
   *
   * @param slot the worker's number
   */
  void started(int slot, String test);

  void finished(ClassRun run);
}
