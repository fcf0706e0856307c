package dev.touchpaper.python.selection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Seal;
import dev.touchpaper.core.cache.SealedFiles;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.daemon.usage.ClassFolders;
import dev.touchpaper.daemon.usage.Fingerprints;
import dev.touchpaper.daemon.usage.GatewayLog;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.Passes;
import dev.touchpaper.daemon.usage.SelectionNotes;
import dev.touchpaper.daemon.usage.Setup;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Serves one pytest process, from its start to its end. It reads {@link Entries}, each a request
 * and its arguments, and answers each on a line. {@code changed.py} is the other end.
 */
public final class Selector {
  private static final SealedFiles LISTS_OF_TESTS = new SealedFiles("collections");

  private final Path project;
  private final Fingerprints fingerprints;
  private final Passes passes;
  private long startMillis;
  private String setup = "";
  private Map<String, String> collection = Map.of();

  /**
   * The arguments that pick tests. A conftest may read them, and skip tests that they leave out.
   */
  private String selection = "";

  private Selector(Path project) {
    this.project = project;
    fingerprints = new Fingerprints(project, System.getenv(), CacheFolder.ofThisJvm());
    passes = new Passes(fingerprints);
  }

  public static void main(String[] arguments) throws IOException {
    Selector selector = new Selector(Path.of(arguments[0]));
    PrintStream out = new PrintStream(System.out, false, UTF_8);
    try (Entries requests = new Entries(System.in)) {
      while (requests.hasNext()) {
        List<String> request = requests.next();
        List<String> answer = selector.answer(request.get(0), request.subList(1, request.size()));
        out.print(String.join(GatewayLog.BETWEEN_FIELDS, answer).replace('\n', ' ') + "\n");
        out.flush();
      }
    }
  }

  private List<String> answer(String request, List<String> arguments) throws IOException {
    return switch (request) {
      case "packages" -> packages(arguments);
      case "setup" -> List.of(setupOf(arguments));
      case "begin" -> {
        startMillis = Long.parseLong(arguments.get(0));
        setup = arguments.get(1);
        selection = Pass.digestOf(arguments.get(2));
        yield List.of();
      }
      case "all" -> allIfUnaffected();
      case "failed" -> {
        setFailed(byFile(arguments).keySet());
        yield List.of();
      }
      case "check" -> check(arguments);
      case "record" -> record(Path.of(arguments.get(0)), arguments.subList(1, arguments.size()));
      case "list" -> keepList(arguments);
      case "used" -> pathsUsedBy(arguments);
      default -> throw new IllegalArgumentException("unknown request " + request);
    };
  }

  private List<String> packages(List<String> folders) throws IOException {
    List<String> digests = new ArrayList<>();
    for (String folder : folders) {
      digests.add(InstalledPackages.in(Path.of(folder), project));
    }
    return digests;
  }

  private String setupOf(List<String> settings) throws IOException {
    Setup digest = new Setup(project, Path.of(System.getProperty("java.home")), System.getenv());
    settings.forEach(digest::add);
    String spark = System.getenv("SPARK_HOME");
    if (spark != null) {
      digest.addClassPath(
          List.copyOf(Folders.filesUnder(Path.of(spark, "jars"))), ClassFolders.read(List.of()));
    }
    return digest.digest();
  }

  /** By their file, which starts each one's id. */
  private static Map<String, Set<String>> byFile(List<String> tests) {
    Map<String, Set<String>> files = new LinkedHashMap<>();
    for (String test : tests) {
      files.computeIfAbsent(fileOf(test), first -> new HashSet<>()).add(Pass.digestOf(test));
    }
    return files;
  }

  private static String fileOf(String test) {
    return test.split("::", 2)[0];
  }

  private static String idOf(String file) {
    return "pytest " + file;
  }

  /** Answers with the reason for a skip, the files to skip, an empty field, and the notes. */
  private List<String> check(List<String> tests) {
    List<String> answer = new ArrayList<>(List.of(SelectionNotes.SKIPPED));
    SelectionNotes notes = new SelectionNotes();
    byFile(tests)
        .forEach((file, digests) -> {
          Optional<String> reason = passes.of(idOf(file), setup, selection, digests).reasonToRun();
          notes.add(file, reason);
          if (reason.isEmpty()) {
            answer.add(file);
          }
        });
    answer.add("");
    answer.addAll(notes.lines());
    return answer;
  }

  /** The tests that these arguments would collect, if that is known and none of them need run. */
  private List<String> allIfUnaffected() {
    Passes.Standing standing = passes.of(idOf(selection), setup, "", Set.of());
    byte[] list =
        standing.reasonToRun().isEmpty()
            ? LISTS_OF_TESTS.read(sealOf(standing.passes().get(0).uses().keySet()))
            : null;
    List<String> tests = list == null ? List.of() : new String(list, UTF_8).lines().toList();
    return check(tests).indexOf("") > byFile(tests).size() ? tests : List.of();
  }

  /** A test's id may have a secret among its parameters. */
  private Seal sealOf(Set<String> usesOfCollection) {
    return new Seal(fingerprints.secretOf(usesOfCollection).add(setup).add(selection));
  }

  /**
   * @param outcomes each test that ran, after a letter: passed, skipped or failed
   */
  private List<String> record(Path logs, List<String> outcomes) throws IOException {
    Map<String, Character> outcomeOf = new HashMap<>();
    outcomes.forEach(each -> outcomeOf.put(each.substring(1), each.charAt(0)));
    Map<String, Map<String, String>> uses = new HashMap<>();
    List<String> ran = new ArrayList<>();
    for (Path log : Folders.filesUnder(logs)) {
      RunLog run = new RunLog(log, project, startMillis);
      collection = run.collection;
      for (RunLog.Stretch stretch : run.stretches) {
        List<String> tests = stretch.tests().stream().filter(outcomeOf::containsKey).toList();
        byFile(tests).keySet().forEach(file -> uses.merge(file, stretch.uses(), Pass::merge));
        ran.addAll(tests);
      }
    }
    Set<String> failed = filesWith('f', outcomeOf);
    Set<String> skipping = filesWith('s', outcomeOf);
    setFailed(failed);
    for (Map.Entry<String, Set<String>> file : byFile(ran).entrySet()) {
      if (!failed.contains(file.getKey())) {
        String filter = skipping.contains(file.getKey()) ? selection : "";
        passes.add(
            idOf(file.getKey()),
            new Pass(setup, filter, file.getValue(), requireNonNull(uses.get(file.getKey()))));
      }
    }
    return List.of();
  }

  private void setFailed(Set<String> files) throws IOException {
    for (String file : files) {
      passes.setFailed(idOf(file));
    }
  }

  private static Set<String> filesWith(char outcome, Map<String, Character> outcomes) {
    return outcomes.entrySet().stream()
        .filter(test -> test.getValue() == outcome)
        .map(test -> fileOf(test.getKey()))
        .collect(Collectors.toSet());
  }

  /** After {@link #record}, so that a run with nothing to do need not import any test. */
  private List<String> keepList(List<String> tests) throws IOException {
    boolean isAsItWas =
        collection.entrySet().stream()
            .allMatch(use -> fingerprints.isAsRecorded(use.getKey(), use.getValue()));
    if (isAsItWas) {
      LISTS_OF_TESTS.write(sealOf(collection.keySet()), String.join("\n", tests).getBytes(UTF_8));
      passes.add(idOf(selection), new Pass(setup, "", Set.of(), collection));
    }
    return List.of();
  }

  private List<String> pathsUsedBy(List<String> tests) {
    return byFile(tests).keySet().stream()
        .flatMap(file -> passes.latest(idOf(file)).stream())
        .flatMap(pass -> pass.paths(project).stream())
        .map(Path::toString)
        .distinct()
        .toList();
  }
}
