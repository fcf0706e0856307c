package dev.touchpaper.runner;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.daemon.RecorderAgent;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.plan.TestClass;
import dev.touchpaper.runner.plan.Timings;
import dev.touchpaper.runner.plan.WorkerCount;
import dev.touchpaper.runner.project.Project;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.report.Terminal;
import dev.touchpaper.runner.report.XmlReport;
import dev.touchpaper.runner.run.ClassRun;
import dev.touchpaper.runner.run.Dispatch;
import dev.touchpaper.runner.run.ModuleLaunch;
import dev.touchpaper.runner.state.History;
import dev.touchpaper.runner.state.ProjectState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a project and runs its tests, once or whenever it changes. */
public final class Runner {
  /** What is done around each run, of which watching has many. */
  public interface Observer {
    void beforeRun() throws IOException;

    /** Called if tests ran, whether or not they passed. */
    void afterRun();
  }

  /** Reads the project afresh for each run. */
  public interface ProjectOpener {
    Project open(ProjectState state, WorkerPool pool, Consumer<String> notes);
  }

  private final Request request;
  private final ProjectOpener opener;
  private final CacheFolder cache;
  private final Observer observer;
  private final Terminal terminal;
  private final WorkerPool pool;

  /** Whether to keep, for watching, what the last run started from and what its tests read. */
  private boolean watching;

  private @Nullable Project watched;
  private Map<String, String> sourcesAtStart = Map.of();
  private final Set<Path> dataFiles = new TreeSet<>();

  public Runner(Request request, ProjectOpener opener, Terminal terminal, Observer observer) {
    this.request = request;
    this.opener = opener;
    this.cache = CacheFolder.of(request.settings());
    this.observer = observer;
    this.terminal = terminal;
    this.pool = new WorkerPool(cache.path(), request.idle(), terminal::note);
  }

  /**
   * Returns whether every test passed.
   *
   * @throws IOException with the cause, if the tests could not be run or there were none
   */
  public boolean run() throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (ProjectState state = new ProjectState(cache, request.directory(), terminal::note)) {
      Project project = opener.open(state, pool, terminal::note);
      watched = project;
      sourcesAtStart = watching ? project.sources() : Map.of();
      observer.beforeRun();
      boolean passed;
      try {
        passed = test(project.build(), new History(state, request.directory()), start);
      } catch (Project.NeedsOwnBuild e) {
        terminal.note(String.valueOf(e.getMessage()));
        ProcessBuilder build =
            new ProcessBuilder(e.command()).directory(request.directory().toFile());
        passed =
            ChildProcess.run(
                    RecorderAgent.addWithEngineTo(build, request.settings(), request.directory()))
                == 0;
      }
      observer.afterRun();
      return passed;
    }
  }

  private Map<String, String> sources() throws IOException {
    return watched == null ? Map.of() : watched.sources();
  }

  private boolean test(List<TestModule> modules, History history, long start)
      throws IOException, InterruptedException {
    Map<String, ModuleLaunch> launches = new LinkedHashMap<>();
    for (TestModule module : modules) {
      launches.put(
          module.name(), new ModuleLaunch(module, request.directory(), request.settings()));
    }
    TestSelector selector = new TestSelector(request, launches, history, terminal::note);
    List<TestClass> candidates = selector.candidates();
    List<Job> jobs = selector.jobs(candidates);
    boolean record = request.warm() || request.filter().changed();
    boolean failFast =
        request.failFast() || modules.stream().anyMatch(each -> each.rules().failFast());
    Dispatch.Policy policy = new Dispatch.Policy(timeout(modules), failFast, record);
    Dispatch.Summary summary =
        new Dispatch(launches, pool, history, terminal, policy).run(jobs, request.workers());
    keep(summary, selector, history);
    if (watching) {
      candidates.forEach(each -> dataFiles.addAll(history.pathsUsedBy(each.id())));
    }
    RunVerdict verdict =
        new RunVerdict(request.filter(), candidates, summary, history, terminal::note);
    boolean passed = true;
    for (TestModule module : modules) {
      passed &= verdict.passes(module);
    }
    if (summary.runs().stream().anyMatch(run -> !run.results().isEmpty())) {
      terminal.summarize(summary, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    } else if (passed && summary.runs().size() == candidates.size()) {
      // Had a shard or --changed left any class out, that one might have had the tests.
      throw new IOException(
          request.filter().picksTests() ? "no test matches the filters" : "found no tests");
    }
    return passed;
  }

  /** There is no use in waiting longer for one test than its build would for a JVM's tests. */
  private Duration timeout(List<TestModule> modules) {
    return modules.stream()
        .map(module -> module.rules().jvmTimeout().orElse(request.timeout()))
        .max(Comparator.naturalOrder())
        .filter(longest -> longest.compareTo(request.timeout()) < 0)
        .orElse(request.timeout());
  }

  private void keep(Dispatch.Summary summary, TestSelector selector, History history)
      throws IOException {
    String filter = request.filter().withinClasses();
    Map<String, Long> timings = new HashMap<>();
    for (ClassRun run : summary.runs()) {
      TestClass testClass = run.testClass();
      if (!run.results().isEmpty()) {
        writeReport(run);
        timings.put(testClass.id(), run.millis());
      }
      boolean complete = !summary.incomplete().contains(testClass.id());
      if (run.failed()) {
        history.setFailed(testClass.id());
      } else if (complete) {
        history.setPassed(
            testClass.id(), run.toPass(selector.launchOf(testClass).digest(), filter));
      }
      if (complete && !request.filter().names().contains("#") && !run.results().isEmpty()) {
        // Crowding is discounted, since it would look like more work and call for more workers.
        history.setMillis(
            testClass.id(), Math.round(run.millis() / WorkerCount.crowding(summary.atOnce())));
      }
    }
    for (ClassRun run : selector.skipped()) {
      if (!run.results().isEmpty()) {
        writeReport(run);
        // Without it, the next timings would take the class for a new one.
        history
            .millis(run.testClass().id())
            .ifPresent(millis -> timings.put(run.testClass().id(), millis));
      }
    }
    history.save();
    if (request.saveTimings().isPresent()) {
      Timings.write(request.saveTimings().get(), timings);
    }
  }

  private void writeReport(ClassRun run) throws IOException {
    XmlReport.write(run, request.reports().orElse(run.testClass().module().reports()));
  }

  /** Runs the tests after each change, until the process is ended. */
  public void watch() throws IOException, InterruptedException {
    watching = true;
    while (true) {
      try {
        run();
      } catch (IOException e) {
        terminal.note("touchpaper: " + e.getMessage());
      }
      Watch.awaitChange(this::sources, sourcesAtStart, dataFiles, terminal::note);
    }
  }
}
