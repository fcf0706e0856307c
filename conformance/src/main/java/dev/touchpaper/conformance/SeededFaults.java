package dev.touchpaper.conformance;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.daemon.usage.Passes;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Plants faults in the example, one at a time, and sees whether {@code --changed} on a filled cache
 * misses any that executing every query of every test catches.
 */
final class SeededFaults {
  private static final long SEED = 1;

  /** Each pattern, and what to put in its place. */
  private static final Map<String, String> IN_CODE =
      new TreeMap<>(
          Map.of(
              "(?<=[( ])\\d+(?=[),;])", "$07",
              "(?<=[( ]\")[\\w ,()-]+(?=\"[),])", "$0x",
              "\\.isNull\\(", ".isNotNull(",
              "\\.[lg]eq\\(", ".notEqual(",
              "\\.desc\\(", ".asc(",
              "\\.multiply\\(", ".plus("));

  private static final Map<String, String> IN_SQL =
      new TreeMap<>(
          Map.of(
              "\\b(sum|count|lag)\\(", "max(",
              "DISTINCT ", "",
              "(?<!-)- lag", "+ lag",
              "\\b(month|amount|revenue|orders)\\b", "1",
              "BY month", "BY month DESC"));

  private static final Map<String, String> IN_PYTHON =
      new TreeMap<>(
          Map.of(
              "\\b\\d+\\b", "1$0", "(?<!\\w)\\d+\\b", "$07", "(?<=[(\\[{ ]\")\\w+(?=\")", "$0x"));

  private static final Map<String, String> IN_DATA =
      new TreeMap<>(Map.of("\\d(?=\\D)", "7", "\\n.+(?=\\n)", ""));

  private record Fault(String file, String original, String faulty) {}

  private final SampleProject project;
  private final Random random = new Random(SEED);

  private SeededFaults(SampleProject project) {
    this.project = project;
  }

  static boolean prove(SampleProject example) throws IOException, InterruptedException {
    SeededFaults proof = new SeededFaults(example);
    List<Fault> faults = new ArrayList<>(proof.faults("src/main/java", IN_CODE, 55));
    faults.addAll(proof.faults("src/main/resources", IN_SQL, 15));
    faults.addAll(proof.faults("src/test/resources/input", IN_DATA, 35));
    return proof.catchesAll(faults);
  }

  /**
   * @param programs has the {@code python3} of an environment with the plugin
   */
  static boolean proveUnderPytest(SampleProject example, Path programs)
      throws IOException, InterruptedException {
    example.environment().put("PATH", programs + File.pathSeparator + System.getenv("PATH"));
    // Python would take a fault of the same size, in the same second, for the code that it
    // compiled.
    example.environment().put("PYTHONDONTWRITEBYTECODE", "1");
    SeededFaults proof = new SeededFaults(example);
    List<Fault> faults = new ArrayList<>(proof.faults("shop", IN_PYTHON, 55));
    faults.addAll(proof.faults("tests", IN_PYTHON, 30));
    faults.addAll(proof.faults("data", IN_DATA, 35));
    return proof.catchesAll(faults);
  }

  private boolean catchesAll(List<Fault> faults) throws IOException, InterruptedException {
    project.test().requireSuccess("The example");
    Execution filled = project.test();
    filled.requireSuccess("The example, on a filled cache");
    filled
        .readOutput()
        .lines()
        .filter(line -> line.contains("reused"))
        .forEach(System.out::println);
    project.test("--changed").requireSuccess("Recording");
    Map<Path, byte[]> records = records();
    Map<String, Integer> tally = new TreeMap<>();
    for (Fault fault : faults) {
      project.write(fault.file(), fault.faulty());
      String outcome =
          switch (project.test("--changed", "--fail-fast").exitCode()) {
            case 0 -> passesInFull() ? "caught by neither" : "MISSED";
            case 1 -> "caught";
            default -> "did not build";
          };
      tally.merge(outcome, 1, Integer::sum);
      if (outcome.equals("MISSED")) {
        System.out.println("  missed in " + fault.file() + ":\n" + fault.faulty());
      }
      project.write(fault.file(), fault.original());
      // The records are restored, so that a class that this fault broke is not run for the next.
      Folders.delete(project.folder().resolve(".pytest_cache"));
      Folders.delete(project.cache().resolve("touchpaper-1").resolve(Passes.SECTION));
      for (Map.Entry<Path, byte[]> record : records.entrySet()) {
        Files.createDirectories(record.getKey().getParent());
        Files.write(record.getKey(), record.getValue());
      }
    }
    System.out.println("  " + faults.size() + " faults: " + tally);
    String atTheEnd = Files.readString(project.test("--changed").stdout());
    System.out.println("  with none: " + atTheEnd.strip());
    return !tally.containsKey("MISSED") && !atTheEnd.contains("Running");
  }

  private boolean passesInFull() throws IOException, InterruptedException {
    return project.test("--fail-fast", "--disable", "result-cache").exitCode() == 0;
  }

  private List<Fault> faults(String folder, Map<String, String> edits, int count)
      throws IOException {
    List<Fault> all = new ArrayList<>();
    for (Path path : Folders.filesUnder(project.folder().resolve(folder))) {
      String file = project.folder().relativize(path).toString();
      String text = project.read(file);
      edits.forEach((pattern, replacement) -> {
        for (Matcher site = Pattern.compile(pattern).matcher(text); site.find(); ) {
          String line = text.substring(text.lastIndexOf('\n', site.start()) + 1).strip();
          String faulty =
              text.substring(0, site.start())
                  + replacement.replace("$0", site.group())
                  + text.substring(site.end());
          if (!faulty.equals(text) && !line.matches("(?s)(/?\\*|//|--).*")) {
            all.add(new Fault(file, text, faulty));
          }
        }
      });
    }
    Collections.shuffle(all, random);
    return all.subList(0, count);
  }

  /** What the runner has recorded of each class's last pass. */
  private Map<Path, byte[]> records() throws IOException {
    Map<Path, byte[]> records = new HashMap<>();
    for (Path file : Folders.filesUnder(project.cache())) {
      if (file.toString().endsWith(".passed")) {
        records.put(file, Files.readAllBytes(file));
      }
    }
    return records;
  }
}
