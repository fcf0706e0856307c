package dev.touchpaper.runner.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.daemon.worker.KnownLibraries;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.state.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Surefire gives JUnit all of a module's classes as one test plan. A worker takes them one at a
 * time, so that work can be shared out as it goes, unless the module has something that could tell:
 * a user of the root store, a listener to the plan, a global extension or an order of classes.
 */
final class OnePlan {
  private static final String ORDER_OF_CLASSES = "junit.jupiter.testclass.order.default";
  private static final Pattern SERVICE =
      Pattern.compile("META-INF/services/org\\.junit\\..*\\.(TestExecutionListener|Extension)");

  /** In a jar, only these are read. */
  private static final Pattern LIKELY_ENTRY = Pattern.compile("(?i)junit|jupiter|extension");

  private OnePlan() {}

  static boolean isNeededBy(TestModule module, History history) throws IOException {
    if (!module.reuseJvms()) {
      return false;
    }
    String settings = "" + module.junitParameters() + module.systemProperties() + module.jvmFlags();
    if (settings.contains(ORDER_OF_CLASSES)) {
      return true;
    }
    for (Path folder : module.folders()) {
      for (Path file : Folders.filesUnder(folder)) {
        String name = Folders.resourceName(folder, file);
        if (isCodeOrSettings(name) && spansClasses(name, Files.readAllBytes(file))) {
          return true;
        }
      }
    }
    return isNeededByLibraries(module, history);
  }

  private static boolean isNeededByLibraries(TestModule module, History history)
      throws IOException {
    List<Path> jars =
        module.classPath().stream()
            .filter(entry -> entry.toString().endsWith(".jar") && Files.isRegularFile(entry))
            .filter(jar -> !KnownLibraries.include(jar))
            .toList();
    String digest = new Key().add(Stamps.of(jars)).toString();
    Optional<Boolean> known = history.needOnePlan(digest);
    if (known.isPresent()) {
      return known.get();
    }
    boolean needed = false;
    for (Path jar : jars) {
      needed = needed || spansClasses(jar);
    }
    history.setNeedOnePlan(digest, needed);
    return needed;
  }

  private static boolean spansClasses(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (isCodeOrSettings(name)
            && LIKELY_ENTRY.matcher(name).find()
            && spansClasses(name, zip.getInputStream(entry).readAllBytes())) {
          return true;
        }
      }
      return false;
    } catch (ZipException notAJar) {
      return false; // The JVM passes over it too.
    }
  }

  private static boolean isCodeOrSettings(String name) {
    return name.endsWith(".class")
        || name.equals("junit-platform.properties")
        || name.startsWith("META-INF/services/");
  }

  private static boolean spansClasses(String name, byte[] content) {
    String text = new String(content, ISO_8859_1);
    return SERVICE.matcher(name).matches()
        || text.contains(ORDER_OF_CLASSES)
        || text.contains("testPlanExecution")
        || (text.contains("org/junit/jupiter/api/extension/ExtensionContext")
            && Stream.of("getRoot", "StoreScope").anyMatch(text::contains));
  }

  /**
   * Joins jobs of one module and tier into a job for each worker, with each class whole in one.
   *
   * @param workers how many the user asked for, or 0
   */
  static List<Job> join(List<Job> jobs, int workers) {
    Job.WorkerKind first = jobs.get(0).workerKind();
    boolean warm = jobs.stream().allMatch(job -> job.workerKind().warm());
    Job.WorkerKind workerKind = new Job.WorkerKind(first.module(), first.endToEnd(), warm);
    Map<String, Job.Part> classes = new LinkedHashMap<>();
    jobs.stream()
        .sorted(Comparator.comparing(Job::failedBefore).thenComparingLong(Job::millis).reversed())
        .flatMap(job -> job.parts().stream())
        .map(part -> new Job.Part(part.testClass(), part.selection().ofEveryMethod()))
        .forEach(part -> classes.putIfAbsent(part.testClass().id(), part));

    int count = Math.min(classes.size(), workerKind.endToEnd() ? 1 : Math.max(1, workers));
    List<List<Job.Part>> shares =
        Stream.<List<Job.Part>>generate(ArrayList::new).limit(count).toList();
    int next = 0;
    for (Job.Part part : classes.values()) {
      shares.get(next++ % count).add(part);
    }
    long millis = jobs.stream().mapToLong(Job::millis).sum() / count;
    boolean failedBefore = jobs.stream().anyMatch(Job::failedBefore);
    return shares.stream().map(parts -> new Job(parts, workerKind, millis, failedBefore)).toList();
  }
}
