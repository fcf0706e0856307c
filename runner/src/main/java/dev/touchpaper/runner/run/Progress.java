package dev.touchpaper.runner.run;

/** Is told how a run is going, from several threads. */
public interface Progress {
  void note(String text);

  /**
   * @param slot the worker's number
   */
  void started(int slot, String test);

  void finished(ClassRun run);
}
