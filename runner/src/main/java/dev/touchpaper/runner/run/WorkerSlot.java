package dev.touchpaper.runner.run;

import dev.touchpaper.daemon.pool.Connection;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Selection;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.plan.TestClass;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One place for a worker. It runs a job at a time, and changes its worker when it has to. */
final class WorkerSlot implements AutoCloseable {
  private final int number;
  private final Dispatch dispatch;

  private @Nullable Connection worker;
  private Job.@Nullable WorkerKind workerKind;

  /** What a library did not find in the last test plan, though the project has it; or empty. */
  private String overlooked = "";

  WorkerSlot(int number, Dispatch dispatch) {
    this.number = number;
    this.dispatch = dispatch;
  }

  /** Runs the parts, which have one selection, as one test plan. */
  List<ClassRun> run(List<Job.Part> parts, Job.WorkerKind wanted)
      throws IOException, InterruptedException {
    List<TestClass> classes = parts.stream().map(Job.Part::testClass).toList();
    Selection selection = parts.get(0).selection();
    overlooked = "";
    List<ClassRun> runs = runToTheEnd(classes, selection, wanted);
    if (!overlooked.isEmpty() || runs.stream().anyMatch(ClassRun::hadLoaderTrouble)) {
      runs = runWithOneLoader(runs, selection, wanted);
    }
    if (!classes.get(0).module().reuseJvms()) {
      close();
    }
    return runs;
  }

  private List<ClassRun> runWithOneLoader(
      List<ClassRun> warm, Selection selection, Job.WorkerKind tried)
      throws IOException, InterruptedException {
    if (!overlooked.isEmpty()) {
      // The library may remember that it found nothing, and so not look again for the next class.
      dispatch.keepCold(tried.module(), "a library did not find the project's " + overlooked);
    }
    List<TestClass> classes = warm.stream().map(ClassRun::testClass).toList();
    String name = classes.size() == 1 ? classes.get(0).name() : classes.size() + " classes";
    dispatch.progress().note("Running " + name + " again in a new JVM, with one class loader");
    classes.forEach(each -> dispatch.history().setNeedsColdWorker(each.id()));
    List<ClassRun> cold =
        runToTheEnd(
            classes, selection, new Job.WorkerKind(tried.module(), tried.endToEnd(), false));
    return IntStream.range(0, cold.size())
        .mapToObj(i -> cold.get(i).withFailuresOf(warm.get(i)))
        .toList();
  }

  /**
   * Returns a run for each class, in order. A test that ends its worker fails, and those after it
   * run on another.
   */
  private List<ClassRun> runToTheEnd(
      List<TestClass> classes, Selection selection, Job.WorkerKind wanted)
      throws IOException, InterruptedException {
    Connection connection = connect(wanted);
    Message.Run request =
        new Message.Run(classes.stream().map(TestClass::name).toList(), selection);
    Attempt attempt = new Attempt(classes, request);
    connection.send(request);
    while (true) {
      Message next = connection.receive(dispatch.timeout());
      if (next instanceof Message.Entered entered) {
        attempt.enter(entered.className());
      } else if (next instanceof Message.Started started) {
        attempt.start(started).ifPresent(test -> dispatch.progress().started(number, test));
      } else if (next instanceof Message.Result result) {
        attempt.add(result);
      } else if (next instanceof Message.Done done) {
        dispatch.engineSaid(done.engine());
        overlooked = done.overlooked();
        return attempt.finish(done);
      } else if (next instanceof Message.Refused refused) {
        throw new IOException(refused.reason());
      } else if (next instanceof Message.Fatal fatal) {
        close();
        List<ClassRun> runs = new ArrayList<>(attempt.abort(fatal));
        List<TestClass> rest = attempt.worthAnotherTry();
        if (!rest.isEmpty()) {
          for (ClassRun more : runToTheEnd(rest, selection.withoutIds(attempt.begun()), wanted)) {
            int index = classes.indexOf(more.testClass());
            runs.set(index, runs.get(index).and(more));
          }
        }
        return runs;
      }
    }
  }

  private Connection connect(Job.WorkerKind wanted) throws IOException, InterruptedException {
    Job.WorkerKind possible = dispatch.possible(wanted);
    if (worker != null && possible.equals(workerKind)) {
      return worker;
    }
    close();
    ModuleLaunch setup = dispatch.setupOf(possible);
    Connection claimed = dispatch.claim(setup, possible, number);
    worker = claimed;
    workerKind = possible;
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
      Optional<Message.Fatal> fatal = closing.failureAtRelease();
      if (fatal.isPresent()) {
        throw new IOException(
            "a worker failed after its last test, because %s%n%s"
                .formatted(fatal.get().reason(), fatal.get().detail()));
      }
    }
  }
}
