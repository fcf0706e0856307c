package dev.touchpaper.runner.run;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.daemon.pool.Connection;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.plan.Schedule;
import dev.touchpaper.runner.plan.WorkerCount;
import dev.touchpaper.runner.state.History;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs jobs on some workers at once, and puts each class's results together. */
public final class Dispatch {
  private final Map<String, ModuleLaunch> setups;
  private final WorkerPool pool;
  private final History history;
  private final Progress progress;
  private final Policy policy;

  private final Set<String> coldModules = ConcurrentHashMap.newKeySet();
  private final Set<Job.WorkerKind> venuesOfOnePlan = new HashSet<>();
  private final Map<String, Integer> partsLeft = new HashMap<>();
  private final Map<String, ClassRun> runs = new LinkedHashMap<>();
  private final AtomicInteger warmWorkers = new AtomicInteger();
  private final AtomicInteger newWorkers = new AtomicInteger();
  private volatile String engine = "";

  /**
   * How the run goes.
   *
   * @param timeout how long one test, or one step of a class's set-up, may take
   * @param record whether to find out what each class uses
   */
  public record Policy(Duration timeout, boolean failFast, boolean record) {}

  /**
   * How the run went.
   *
   * @param incomplete the ids of the classes that have tests left, after a failure stopped the run
   * @param engine what the engine did, in one line; empty if no test started Spark
   */
  public record Summary(
      List<ClassRun> runs,
      Set<String> incomplete,
      int warmWorkers,
      int newWorkers,
      int atOnce,
      String engine) {}

  /**
   * @param setups by module
   */
  public Dispatch(
      Map<String, ModuleLaunch> setups,
      WorkerPool pool,
      History history,
      Progress progress,
      Policy policy) {
    this.setups = setups;
    this.pool = pool;
    this.history = history;
    this.progress = progress;
    this.policy = policy;
  }

  /**
   * Returns when every job is done, or a failure has stopped the run.
   *
   * @param workers how many at once, or 0 for as many as pay
   */
  public Summary run(List<Job> wanted, int workers) throws IOException, InterruptedException {
    List<Job> jobs = joinWhereNeeded(wanted, workers);
    jobs.forEach(job ->
        job.parts().forEach(part -> partsLeft.merge(part.testClass().id(), 1, Integer::sum)));
    Schedule schedule = new Schedule(jobs);
    List<FutureTask<Void>> slots = new ArrayList<>();
    for (int i = 1, count = workers > 0 ? workers : bestCount(jobs); i <= count; i++) {
      int number = i;
      FutureTask<Void> slot =
          new FutureTask<>(() -> {
            work(number, schedule);
            return null;
          });
      new Thread(slot, "touchpaper-slot-" + number).start();
      slots.add(slot);
    }
    Throwable failure = null;
    for (FutureTask<Void> slot : slots) {
      try {
        slot.get();
      } catch (ExecutionException e) {
        failure = e.getCause();
      }
    }
    if (failure instanceof IOException couldNotRun) {
      throw couldNotRun;
    } else if (failure != null) {
      throw new IllegalStateException(failure);
    }
    partsLeft.keySet().stream().map(runs::get).filter(Objects::nonNull).forEach(progress::finished);
    return new Summary(
        List.copyOf(runs.values()),
        partsLeft.keySet(),
        warmWorkers.get(),
        newWorkers.get(),
        Math.min(slots.size(), jobs.size()),
        engine);
  }

  private List<Job> joinWhereNeeded(List<Job> jobs, int workers) throws IOException {
    Map<Job.WorkerKind, List<Job>> byTier = new LinkedHashMap<>();
    for (Job job : jobs) {
      Job.WorkerKind tier =
          new Job.WorkerKind(job.workerKind().module(), job.workerKind().endToEnd(), false);
      byTier.computeIfAbsent(tier, first -> new ArrayList<>()).add(job);
    }
    List<Job> joined = new ArrayList<>();
    for (List<Job> tier : byTier.values()) {
      Job first = tier.get(0);
      boolean hasSeveralParts = tier.size() > 1 || first.parts().size() > 1;
      if (hasSeveralParts && OnePlan.isNeededBy(setupOf(first.workerKind()).module(), history)) {
        List<Job> shares = OnePlan.join(tier, workers);
        venuesOfOnePlan.add(shares.get(0).workerKind());
        joined.addAll(shares);
      } else {
        joined.addAll(tier);
      }
    }
    return joined;
  }

  private int bestCount(List<Job> jobs) throws IOException {
    if (jobs.size() < 2) {
      return 1;
    }
    int warm = 0;
    for (Job.WorkerKind workerKind :
        jobs.stream().map(Job::workerKind).filter(Job.WorkerKind::warm).distinct().toList()) {
      warm += pool.count(setupOf(workerKind).worker(workerKind, 1, policy.record()));
    }
    int best = WorkerCount.of(jobs.stream().map(Job::millis).toList(), warm);
    return jobs.stream()
        .flatMapToInt(job -> setupOf(job.workerKind()).module().rules().jvms().stream())
        .reduce(best, Math::min);
  }

  private void work(int number, Schedule schedule) throws IOException, InterruptedException {
    try (WorkerSlot slot = new WorkerSlot(number, this)) {
      for (Optional<Job> job = schedule.next(number);
          job.isPresent();
          job = schedule.next(number)) {
        for (List<Job.Part> plan : plansOf(job.get())) {
          for (ClassRun run : slot.run(plan, job.get().workerKind())) {
            if (run.failed() && policy.failFast()) {
              schedule.cancel();
            }
            add(run);
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      schedule.cancel();
      throw e;
    } finally {
      progress.started(number, "");
    }
  }

  private List<List<Job.Part>> plansOf(Job job) {
    return venuesOfOnePlan.contains(job.workerKind())
        ? List.of(job.parts())
        : job.parts().stream().map(List::of).toList();
  }

  private synchronized void add(ClassRun part) {
    String id = part.testClass().id();
    ClassRun all = runs.merge(id, part, ClassRun::and);
    if (partsLeft.computeIfPresent(id, (key, left) -> left == 1 ? null : left - 1) == null) {
      progress.finished(all);
    }
  }

  Connection claim(ModuleLaunch setup, Job.WorkerKind workerKind, int slot)
      throws IOException, InterruptedException {
    Connection worker = pool.claim(setup.worker(workerKind, slot, policy.record()));
    (worker.wasWarm() ? warmWorkers : newWorkers).incrementAndGet();
    return worker;
  }

  /** The workerKind, or its cold counterpart if its module has turned out to need that. */
  Job.WorkerKind possible(Job.WorkerKind workerKind) {
    return new Job.WorkerKind(
        workerKind.module(),
        workerKind.endToEnd(),
        workerKind.warm() && !coldModules.contains(workerKind.module()));
  }

  void keepCold(String module, String reason) {
    if (coldModules.add(module)) {
      progress.note("Using new JVMs, because " + reason);
    }
  }

  void engineSaid(String line) {
    if (!line.isEmpty()) {
      engine = line;
    }
  }

  ModuleLaunch setupOf(Job.WorkerKind workerKind) {
    return requireNonNull(setups.get(workerKind.module()));
  }

  Progress progress() {
    return progress;
  }

  History history() {
    return history;
  }

  Duration timeout() {
    return policy.timeout();
  }
}
