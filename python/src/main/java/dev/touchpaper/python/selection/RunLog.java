package dev.touchpaper.python.selection;

import dev.touchpaper.daemon.usage.Accesses;
import dev.touchpaper.daemon.usage.Dependencies;
import dev.touchpaper.daemon.usage.GatewayLog;
import dev.touchpaper.daemon.usage.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one pytest process, its JVM and its Python workers have logged. {@code accesses.py} has the
 * kinds of entry.
 */
final class RunLog {
  /** Spark's, pytest's and the engine's temporary folders, whichever process looks into them. */
  private static final Pattern SCRATCH =
      Pattern.compile(
          ".*/(spark-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(pytest-of|touchpaper-pipes)-[^/]+)(/.*)?");

  /** Some tests of one file, and what they used. */
  record Stretch(List<String> tests, Map<String, String> uses) {}

  final List<Stretch> stretches = new ArrayList<>();

  /** What decided which tests there are. */
  Map<String, String> collection = Map.of();

  private final Path project;
  private final Set<Path> scratch = new HashSet<>();
  private final Dependencies dependencies;
  private final Dependencies ofCollection;
  private final Set<String> ofRunningModules = new HashSet<>();
  private final Accesses scanned = new Accesses();
  private Accesses accesses = new Accesses();

  RunLog(Path file, Path project, long startMillis) throws IOException {
    this.project = project;
    List<List<String>> entries = new ArrayList<>();
    try (Entries log = new Entries(Files.newInputStream(file))) {
      log.forEachRemaining(entries::add);
    }
    valuesOf("scratch", entries).map(Path::of).forEach(scratch::add);
    Set<String> modules = valuesOf("module", entries).collect(Collectors.toSet());
    ModuleGraph graph = new ModuleGraph(modules);
    for (String module : modules) {
      if (graph.readsThroughArrow(module)) {
        hold(Use.NATIVE_LIBRARY.key("pyarrow"), Set.of(module));
      }
    }
    dependencies = new Dependencies(graph, project, List.of(), startMillis);
    ofCollection = new Dependencies(graph, project, List.of(), startMillis);
    for (List<String> entry : entries) {
      take(entry.get(0), entry.subList(1, entry.size()));
    }
  }

  private static Stream<String> valuesOf(String kind, List<List<String>> entries) {
    return entries.stream().filter(entry -> entry.get(0).equals(kind)).map(entry -> entry.get(1));
  }

  private void take(String kind, List<String> fields) throws IOException {
    switch (kind) {
      case "module" -> {
        if (!isScratch(fields.get(0))) {
          accesses.units().add(fields.get(0));
        }
      }
      case GatewayLog.USE -> use(fields.get(0), fields.get(1), fields.subList(2, fields.size()));
      case "scanned" -> scanned.others().put(Use.TESTS.key(fields.get(0)), Set.of());
      case "configured" -> shareWithAll(takeAccesses());
      case "collected" -> {
        Accesses collecting = takeAccesses();
        // Its hooks and fixtures reach tests that do not name it.
        Accesses conftests = new Accesses();
        collecting.units().stream()
            .filter(unit -> unit.endsWith("conftest.py"))
            .forEach(conftests.units()::add);
        shareWithAll(conftests);
        dependencies.share(fields, collecting);
        ofCollection.share(List.of(), collecting);
        collection = ofCollection.of(fields, scanned);
      }
      case "ran" -> {
        String file = fields.get(0);
        Map<String, String> uses = dependencies.of(List.of(file), takeAccesses());
        stretches.add(new Stretch(fields.subList(1, fields.size()), uses));
      }
      default -> {}
    }
  }

  private void shareWithAll(Accesses accessed) throws IOException {
    dependencies.share(List.of(), accessed);
    ofCollection.share(List.of(), accessed);
  }

  private void use(String key, String existed, List<String> modules) {
    if (Use.isPath(key) && isScratch(Use.nameIn(key))) {
      return;
    }
    if (List.of("true", "false").contains(existed)) {
      accesses.existed().putIfAbsent(key, Boolean.valueOf(existed));
    }
    if (modules.equals(List.of(GatewayLog.RUNNING))) {
      ofRunningModules.add(key);
    } else {
      hold(key, Set.copyOf(modules));
    }
  }

  /** No modules stand for all. */
  private void hold(String key, Set<String> modules) {
    accesses
        .others()
        .merge(
            key,
            modules,
            (some, others) ->
                some.isEmpty() || others.isEmpty()
                    ? Set.of()
                    : Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet()));
  }

  private Accesses takeAccesses() {
    Set<String> running = Set.copyOf(accesses.units());
    ofRunningModules.forEach(key -> hold(key, running));
    ofRunningModules.clear();
    Accesses taken = accesses;
    accesses = new Accesses();
    return taken;
  }

  /** A project may itself be in a temporary folder. */
  private boolean isScratch(String name) {
    Path path = Path.of(name);
    for (Path each = path; each != null && !each.equals(project); each = each.getParent()) {
      if (scratch.contains(each)) {
        return true;
      }
    }
    return SCRATCH
        .matcher(path.startsWith(project) ? "/" + project.relativize(path) : name)
        .matches();
  }
}
