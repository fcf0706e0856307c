package dev.touchpaper.build.steps;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One thing that a build does to make a folder of classes. */
public interface Step {
  /** The same from run to run. */
  String id();

  /** Why only the project's own build tool can do it; empty if {@link #redo} can. */
  Optional<String> obstacle();

  Map<String, String> inputs() throws IOException;

  Map<String, String> outputs() throws IOException;

  /** Whether it has to be redone when the API of the classes in this folder changes. */
  default boolean compilesAgainst(Path folder) {
    return false;
  }

  /**
   * Returns the folder of classes whose API may have changed, if any.
   *
   * @param edited the inputs that changed, or none if more than that may have happened
   * @param earlierOutputs the files that it made last time, as far as is known
   */
  Optional<Path> redo(Set<String> edited, Set<String> earlierOutputs, Javac javac)
      throws IOException, InterruptedException;
}
