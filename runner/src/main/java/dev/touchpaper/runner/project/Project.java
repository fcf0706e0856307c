package dev.touchpaper.runner.project;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Where tests come from. */
public interface Project {
  /** Brings the project's classes up to date, and returns its modules that have tests. */
  List<TestModule> build() throws IOException, InterruptedException, NeedsOwnBuild;

  /** Stamps of the files that a person edits. */
  Map<String, String> sources() throws IOException;

  /** Says why only the project's own build can run its tests as they are meant to be run. */
  final class NeedsOwnBuild extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<String> command;

    public NeedsOwnBuild(String reason, List<String> command) {
      super(reason);
      this.command = command;
    }

    public List<String> command() {
      return command;
    }
  }
}
