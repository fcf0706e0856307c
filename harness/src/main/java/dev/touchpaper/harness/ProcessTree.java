package dev.touchpaper.harness;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Everything that runs under one process. */
final class ProcessTree {
  private static final Pattern RESIDENT_KIB = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private final ProcessHandle root;
  private Set<ProcessHandle> lastSeen = Set.of();

  ProcessTree(ProcessHandle root) {
    this.root = root;
  }

  /**
   * Sums resident memory over the root's descendants.
   *
   * <p>Between {@code vfork} and {@code exec} a child reports its parent's memory as its own, and
   * Hadoop forks often enough for a sample to catch that. Leaving out processes that were not there
   * at the previous sample keeps a JVM from being counted twice.
   */
  long sampleResidentBytes() {
    Set<ProcessHandle> earlier = lastSeen;
    lastSeen = root.descendants().collect(toSet());
    return lastSeen.stream().filter(earlier::contains).mapToLong(ProcessTree::residentBytes).sum();
  }

  void kill() {
    // Listed first: once the root is gone, its descendants can no longer be found through it.
    List<ProcessHandle> descendants = root.descendants().toList();
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private static long residentBytes(ProcessHandle process) {
    try {
      Path status = Path.of("/proc", Long.toString(process.pid()), "status");
      Matcher resident = RESIDENT_KIB.matcher(Files.readString(status));
      return resident.find() ? Long.parseLong(resident.group(1)) * 1024 : 0;
    } catch (IOException endedOrNotLinux) {
      return 0;
    }
  }
}
