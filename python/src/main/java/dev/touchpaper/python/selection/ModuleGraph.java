package dev.touchpaper.python.selection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.daemon.usage.CodeGraph;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Which of a project's Python files may import which others. A module counts as named wherever the
 * last part of its name is a word, so relative imports and names in strings are followed too.
 */
final class ModuleGraph implements CodeGraph {
  private static final String PACKAGE = "__init__.py";
  private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

  /** Code with one of these may reach a module whose name it does not have. */
  private static final Pattern REACHES_ANY =
      Pattern.compile(
          "import_module|__import__|sys\\.modules|pkgutil|runpy|entry_points|__subclasses__");

  /** PyArrow's core, which every PySpark imports, opens a file natively for these. */
  private static final Pattern READS_NATIVELY =
      Pattern.compile(
          "OSFile|memory_map|input_stream|open_input_|open_file|open_stream|RecordBatch\\w+Reader");

  private final Set<String> modules;
  private final Map<String, List<String>> byName;
  private final Map<String, Set<String>> mentions = new HashMap<>();

  /**
   * @param modules their files
   */
  ModuleGraph(Set<String> modules) {
    this.modules = modules;
    byName = modules.stream().collect(Collectors.groupingBy(ModuleGraph::nameOf));
  }

  private static String nameOf(String module) {
    File file = new File(module);
    return (file.getName().equals(PACKAGE) ? file.getParentFile() : file)
        .getName()
        .split("\\.", 2)[0];
  }

  /** A test may have deleted it, and it then counts as a file that changed during the run. */
  private String textOf(String module) throws IOException {
    return Files.isRegularFile(fileOf(module))
        ? new String(Files.readAllBytes(fileOf(module)), UTF_8)
        : "";
  }

  boolean readsThroughArrow(String module) throws IOException {
    String text = textOf(module);
    return text.contains("pyarrow") && READS_NATIVELY.matcher(text).find();
  }

  @Override
  public Path fileOf(String module) {
    return Path.of(module);
  }

  @Override
  public Set<String> mentionedBy(String module) throws IOException {
    Set<String> found = mentions.get(module);
    if (found == null) {
      found = new HashSet<>();
      String text = textOf(module);
      for (Matcher word = WORD.matcher(text); word.find(); ) {
        found.addAll(byName.getOrDefault(word.group(), List.of()));
      }
      for (Path folder = fileOf(module).getParent(); folder != null; folder = folder.getParent()) {
        found.add(folder.resolve(PACKAGE).toString());
      }
      if (REACHES_ANY.matcher(text).find()) {
        found.addAll(modules);
      }
      mentions.put(module, found);
    }
    return found;
  }

  /** Any module can be given an attribute, so this is each one that the tests' own text names. */
  @Override
  public Set<String> filledBy(List<String> tests, Set<String> accessed) throws IOException {
    Set<String> named = new HashSet<>();
    for (String test : tests) {
      named.addAll(mentionedBy(test));
    }
    named.removeIf(module -> module.endsWith(PACKAGE) && !accessed.contains(module));
    return named;
  }
}
