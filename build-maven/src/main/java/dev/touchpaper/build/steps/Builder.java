package dev.touchpaper.build.steps;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.runner.state.ProjectState;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Redoes the steps of a build whose inputs or outputs are not as it last left them. */
public final class Builder {
  private static final String OUTPUT = ">";

  private final List<Step> steps;
  private final ProjectState state;

  public Builder(List<Step> steps, ProjectState state) {
    this.steps = steps;
    this.state = state;
  }

  /** Why the project's own build tool has to run first, if it has. */
  public Optional<String> obstacle() throws IOException {
    for (Step step : steps) {
      Optional<String> obstacle = step.obstacle();
      if (obstacle.isPresent() && !state.read(fileOf(step)).equals(stamps(step.inputs(), step))) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  /** Notes that the build tool, which started at this time, has done every step. */
  public void acceptAll(Instant start) throws IOException {
    for (Step step : steps) {
      Map<String, String> inputs = new TreeMap<>(step.inputs());
      inputs.keySet().removeIf(path -> new File(path).lastModified() > start.toEpochMilli());
      state.write(fileOf(step), stamps(inputs, step));
    }
  }

  public void update(Javac javac) throws IOException, InterruptedException {
    for (Step step : steps) {
      if (step.obstacle().isEmpty()) {
        update(step, javac);
      }
    }
  }

  private void update(Step step, Javac javac) throws IOException, InterruptedException {
    Map<String, String> before = state.read(fileOf(step));
    Map<String, String> inputs = step.inputs();
    Set<String> changed = Stamps.differing(before, stamps(inputs, step));
    if (changed.isEmpty()) {
      return;
    }
    Set<String> earlierOutputs = new HashSet<>();
    for (String key : before.keySet()) {
      if (key.startsWith(OUTPUT)) {
        earlierOutputs.add(key.substring(OUTPUT.length()));
      }
    }
    boolean onlyEdits = inputs.keySet().containsAll(changed) && !before.isEmpty();
    Optional<Path> newApi = step.redo(onlyEdits ? changed : Set.of(), earlierOutputs, javac);
    for (Step other : steps) {
      if (newApi.isPresent() && other.compilesAgainst(newApi.get())) {
        state.delete(fileOf(other));
      }
    }
    state.write(fileOf(step), stamps(inputs, step));
  }

  private static Map<String, String> stamps(Map<String, String> inputs, Step step)
      throws IOException {
    Map<String, String> all = new TreeMap<>(inputs);
    step.outputs().forEach((path, stamp) -> all.put(OUTPUT + path, stamp));
    return all;
  }

  private static String fileOf(Step step) {
    return "step-" + new Key().add(step.id());
  }
}
