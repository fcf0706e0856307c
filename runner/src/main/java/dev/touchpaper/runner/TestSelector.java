package dev.touchpaper.runner;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.daemon.protocol.Selection;
import dev.touchpaper.daemon.usage.Passes;
import dev.touchpaper.daemon.usage.SelectionNotes;
import dev.touchpaper.runner.plan.Discovery;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.plan.TestClass;
import dev.touchpaper.runner.plan.Timings;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.run.ClassRun;
import dev.touchpaper.runner.run.ModuleLaunch;
import dev.touchpaper.runner.state.History;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Picks the classes to run, and the jobs to run them in. */
final class TestSelector {
  /** For a class that has never run. */
  private static final long GUESSED_MILLIS = 1500;

  private final Request request;
  private final Request.Filter filter;
  private final Map<String, ModuleLaunch> launches;
  private final History history;
  private final Map<String, Long> sharedMillis;
  private final Consumer<String> notes;
  private final Map<String, ClassRun> skipped = new LinkedHashMap<>();

  TestSelector(
      Request request, Map<String, ModuleLaunch> launches, History history, Consumer<String> notes)
      throws IOException {
    this.request = request;
    this.filter = request.filter();
    this.launches = launches;
    this.history = history;
    this.notes = notes;
    sharedMillis = filter.timings().isPresent() ? Timings.read(filter.timings().get()) : Map.of();
  }

  /** Those that match by name, in every shard. */
  List<TestClass> candidates() throws IOException {
    List<TestClass> classes = new ArrayList<>();
    for (ModuleLaunch launch : launches.values()) {
      classes.addAll(Discovery.in(launch.module(), filter.names()));
    }
    return classes;
  }

  List<Job> jobs(List<TestClass> candidates) {
    List<TestClass> classes = new ArrayList<>(candidates);
    if (!filter.shard().equals(Shard.WHOLE)) {
      Set<String> own =
          filter.shard().of(classes.stream().map(TestClass::id).toList(), sharedMillis);
      classes.removeIf(each -> !own.contains(each.id()));
      notes.accept(
          "This shard has " + classes.size() + " of the " + candidates.size() + " classes");
      filter.shard().advice(sharedMillis).ifPresent(notes);
    }
    if (filter.changed()) {
      keepAffected(classes);
    }
    if (request.warm()) {
      classes.stream()
          .flatMap(each -> launchOf(each).warmObstacle().stream())
          .distinct()
          .forEach(reason -> notes.accept("Using new JVMs, because " + reason));
    }
    return Job.of(
        classes,
        request.grain(),
        this::selection,
        each ->
            request.warm()
                && launchOf(each).warmObstacle().isEmpty()
                && !history.needsColdWorker(each.id()),
        each ->
            history.millis(each.id()).orElse(sharedMillis.getOrDefault(each.id(), GUESSED_MILLIS)),
        each -> history.failed(each.id()));
  }

  private void keepAffected(List<TestClass> classes) {
    SelectionNotes selection = new SelectionNotes();
    for (TestClass each : classes) {
      ModuleLaunch launch = launchOf(each);
      Passes.Standing standing =
          history.standing(
              each.id(), launch.digest(), filter.withinClasses(), launch.environment());
      selection.addClass(each.name(), standing.reasonToRun());
      if (standing.reasonToRun().isEmpty()) {
        skipped.put(each.id(), ClassRun.skipped(each, standing.passes().get(0)));
      }
    }
    classes.removeIf(each -> skipped.containsKey(each.id()));
    selection.lines().forEach(notes);
  }

  /** The classes that no change can affect, once the jobs have been made. */
  Collection<ClassRun> skipped() {
    return skipped.values();
  }

  private Selection selection(TestClass testClass) {
    TestModule module = testClass.module();
    List<List<String>> included = new ArrayList<>(filter.includedTags());
    if (!module.tags().isEmpty()) {
      included.add(module.tags());
    }
    List<String> excluded = new ArrayList<>(filter.excludedTags());
    excluded.addAll(module.excludedTags());
    return Selection.of(filter.names(), included, excluded);
  }

  ModuleLaunch launchOf(TestClass testClass) {
    return requireNonNull(launches.get(testClass.module().name()));
  }
}
