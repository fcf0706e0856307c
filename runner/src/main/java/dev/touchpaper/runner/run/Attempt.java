package dev.touchpaper.runner.run;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import dev.touchpaper.runner.plan.TestClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one worker says as it runs one test plan, sorted by class. */
final class Attempt {
  private final List<TestClass> classes;
  private final Message.Run request;
  private final Map<String, List<Message.Result>> results = new HashMap<>();
  private final Set<String> begun = new HashSet<>();
  private final Map<String, String> running = new LinkedHashMap<>();
  private final Map<String, Long> nanos = new HashMap<>();

  /** The class that JUnit last went into, which answers for whatever belongs to no class. */
  private String current;

  private long currentSince = System.nanoTime();

  Attempt(List<TestClass> classes, Message.Run request) {
    this.classes = classes;
    this.request = request;
    current = classes.get(0).name();
  }

  void enter(String className) {
    long now = System.nanoTime();
    nanos.merge(current, now - currentSince, Long::sum);
    current = className;
    currentSince = now;
  }

  /** Returns the test's name for people, unless it is a container of tests. */
  Optional<String> start(Message.Started started) {
    begun.add(started.id());
    if (started.name().isEmpty()) {
      return Optional.empty();
    }
    running.put(started.id(), started.name());
    return Optional.of(classOf(started.id()) + "#" + started.name());
  }

  void add(Message.Result result) {
    begun.add(result.id());
    running.remove(result.id());
    results.computeIfAbsent(classOf(result.id()), first -> new ArrayList<>()).add(result);
  }

  List<ClassRun> finish(Message.Done done) {
    return runs(done.out(), done.uses().isEmpty() ? null : done.uses());
  }

  /** Whatever was running fails. */
  List<ClassRun> abort(Message.Fatal fatal) {
    if (running.isEmpty()) {
      running.put(
          current,
          results.containsKey(current) ? Message.Result.AFTER_TESTS : Message.Result.BEFORE_TESTS);
    }
    running.forEach((id, name) ->
        results
            .computeIfAbsent(classOf(id), first -> new ArrayList<>())
            .add(casualty(id, classOf(id), name, fatal)));
    return runs("", null);
  }

  /** The unique ids of the tests that need not run again. */
  Set<String> begun() {
    return begun;
  }

  /** After a worker has ended. If no further test of a class had begun, another try would too. */
  List<TestClass> worthAnotherTry() {
    boolean advanced =
        begun.stream()
            .anyMatch(
                id -> classOf(id).equals(current) && !request.selection().exceptIds().contains(id));
    return classes.stream().filter(each -> advanced || !each.name().equals(current)).toList();
  }

  private String classOf(String id) {
    return request.classOf(id).orElse(current);
  }

  private List<ClassRun> runs(String out, @Nullable Map<String, String> uses) {
    enter(current);
    return classes.stream()
        .map(each ->
            new ClassRun(
                each,
                results.getOrDefault(each.name(), List.of()),
                TimeUnit.NANOSECONDS.toMillis(nanos.getOrDefault(each.name(), 0L)),
                each.name().equals(current) ? out : "",
                uses))
        .toList();
  }

  private static Message.Result casualty(
      String id, String className, String name, Message.Fatal fatal) {
    String message = "The worker ended, because " + fatal.reason();
    return new Message.Result(
        id,
        className,
        name,
        Outcome.ERROR,
        0,
        message,
        ClassRun.WORKER_ENDED,
        message + "\n" + fatal.detail(),
        "",
        "",
        false);
  }
}
