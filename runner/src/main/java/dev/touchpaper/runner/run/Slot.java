package dev.touchpaper.runner.run;

import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.plan.TestClass;
import dev.touchpaper.runner.pool.Connection;
import dev.touchpaper.runner.protocol.Message;
import dev.touchpaper.runner.protocol.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One place for a worker. It runs a job at a time, and changes its worker when it has to. */
final class Slot implements AutoCloseable {
  private final int number;
  private final Dispatch dispatch;

  private @Nullable Connection worker;
  private Job.@Nullable Venue venue;

  Slot(int number, Dispatch dispatch) {
    this.number = number;
    this.dispatch = dispatch;
  }

  ClassRun run(Job.Part part, Job.Venue wanted) throws IOException, InterruptedException {
    Job.Venue cold = new Job.Venue(wanted.module(), wanted.endToEnd(), false);
    ClassRun run = runToTheEnd(part, wanted);
    if (venue != null
        && venue.warm()
        && run.results().stream().anyMatch(Message.Result::loaderTrouble)) {
      dispatch
          .progress()
          .note(
              "Running "
                  + part.testClass().name()
                  + " again in a new JVM, in case a warm one made it fail");
      int failures = run.count(Outcome::failed);
      run = runToTheEnd(part, cold);
      if (run.count(Outcome::failed) < failures) {
        dispatch.history().setNeedsColdWorker(part.testClass().id());
      }
    }
    if (!part.testClass().module().reuseJvms()) {
      close();
    }
    return run;
  }

  /** A test that ends its worker fails, and those after it run on another. */
  private ClassRun runToTheEnd(Job.Part part, Job.Venue wanted)
      throws IOException, InterruptedException {
    TestClass testClass = part.testClass();
    Connection connection = connect(wanted);
    long start = System.nanoTime();
    connection.send(new Message.Run(testClass.name(), part.selection()));
    List<Message.Result> results = new ArrayList<>();
    Set<String> begun = new HashSet<>();
    Map<String, String> running = new LinkedHashMap<>();
    while (true) {
      Message next = connection.receive(dispatch.timeout());
      long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      if (next instanceof Message.Started started) {
        begun.add(started.id());
        if (!started.name().isEmpty()) {
          running.put(started.id(), started.name());
          dispatch.progress().started(number, testClass.name() + "#" + started.name());
        }
      } else if (next instanceof Message.Result result) {
        begun.add(result.id());
        running.remove(result.id());
        results.add(result);
      } else if (next instanceof Message.Done done) {
        dispatch.engineSaid(done.engine());
        return new ClassRun(
            testClass, results, millis, done.out(), done.uses().isEmpty() ? null : done.uses());
      } else if (next instanceof Message.Refused refused) {
        throw new IOException(refused.reason());
      } else if (next instanceof Message.Fatal fatal) {
        close();
        // If no further test had begun, another try would end alike.
        boolean goOn = !part.selection().exceptIds().containsAll(begun);
        if (running.isEmpty()) {
          running.put(testClass.name(), "");
        }
        running.forEach((id, name) -> results.add(casualty(id, testClass.name(), name, fatal)));
        ClassRun run = new ClassRun(testClass, results, millis, "", null);
        Job.Part rest = new Job.Part(testClass, part.selection().withoutIds(begun));
        return goOn ? run.and(runToTheEnd(rest, wanted)) : run;
      }
    }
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

  private Connection connect(Job.Venue wanted) throws IOException, InterruptedException {
    Job.Venue possible = dispatch.possible(wanted);
    if (worker != null && possible.equals(venue)) {
      return worker;
    }
    close();
    Setup setup = dispatch.setupOf(possible);
    Connection claimed = dispatch.claim(setup, possible, number);
    worker = claimed;
    venue = possible;
    claimed.send(setup.begin(possible, number));
    Message answer = claimed.receive(dispatch.timeout().plusMinutes(1));
    if (answer instanceof Message.Fatal fatal) {
      throw new IOException(
          "a worker could not begin, because " + fatal.reason() + "\n" + fatal.detail());
    }
    String obstacle = ((Message.Ready) answer).obstacle();
    if (obstacle.isEmpty()) {
      return claimed;
    }
    dispatch.keepCold(possible.module(), obstacle);
    return connect(wanted);
  }

  @Override
  public void close() throws IOException {
    Connection closing = worker;
    worker = null;
    if (closing != null) {
      closing.close();
    }
  }
}
