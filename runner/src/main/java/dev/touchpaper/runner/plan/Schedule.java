package dev.touchpaper.runner.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Hands jobs to workers: last failures first, then the longest, with as few restarts as it can. */
public final class Schedule {
  private final List<Job> waiting;

  /** What each worker is at, or last was. */
  private final Map<Integer, Job> current = new HashMap<>();

  public Schedule(List<Job> jobs) {
    waiting = new ArrayList<>(jobs);
    waiting.sort(Comparator.comparing(Job::failedBefore).thenComparingLong(Job::millis).reversed());
  }

  /** The worker's next job, or none if it is done. */
  @SuppressWarnings("ReferenceEquality") // A copy of a job shares its list.
  public synchronized Optional<Job> next(int worker) {
    Job last = current.remove(worker);
    Predicate<Job> here = job -> last != null && job.workerKind().equals(last.workerKind());
    Predicate<Job> sameSpark = job -> last != null && job.settings().equals(last.settings());
    Predicate<Job> newVenue = job -> noWorker(other -> other.workerKind().equals(job.workerKind()));
    Predicate<Job> newSpark =
        job ->
            noWorker(other ->
                other.workerKind().equals(job.workerKind())
                    && other.settings().equals(job.settings()));
    // An end-to-end worker takes every core and half the memory, so there is one at a time.
    Predicate<Job> allowed =
        job -> !job.workerKind().endToEnd() || noWorker(other -> other.workerKind().endToEnd());
    for (Predicate<Job> preferred :
        List.<Predicate<Job>>of(
            Job::failedBefore,
            here.and(sameSpark),
            here.and(newSpark),
            here,
            newVenue,
            newSpark,
            job -> true)) {
      Optional<Job> found = waiting.stream().filter(preferred.and(allowed)).findFirst();
      if (found.isPresent()) {
        waiting.removeIf(job -> job.parts() == found.get().parts());
        current.put(worker, found.get());
        return found;
      }
    }
    return Optional.empty();
  }

  private boolean noWorker(Predicate<Job> isAt) {
    return current.values().stream().noneMatch(isAt);
  }

  /** No more jobs are handed out. */
  public synchronized void cancel() {
    waiting.clear();
  }
}
