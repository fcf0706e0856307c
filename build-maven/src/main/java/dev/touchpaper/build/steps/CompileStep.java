package dev.touchpaper.build.steps;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.runner.project.ClassFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Compiles Java. Edited files are compiled alone, and if that changes nothing but method bodies and
 * private members, it is all that a full compilation would have changed. Otherwise all are
 * compiled.
 *
 * @param generated where annotation processors write sources
 * @param options for javac, but for those that name sources and outputs
 * @param resources files that were copied to the output, of which some may be class files
 */
public record CompileStep(
    List<Path> roots,
    Path output,
    Path generated,
    List<Path> classPath,
    List<String> options,
    Set<Path> resources)
    implements Step {
  @Override
  public String id() {
    return "compile " + output;
  }

  @Override
  public Optional<String> obstacle() {
    return Optional.empty();
  }

  private Map<String, String> sources() throws IOException {
    return Stamps.under(roots, ".java");
  }

  @Override
  public Map<String, String> inputs() throws IOException {
    Map<String, String> inputs = sources();
    inputs.put("jars", new Key().add(Stamps.of(jars())).toString());
    return inputs;
  }

  /** A folder's own time changes with what is written to it. */
  public List<Path> jars() {
    return classPath.stream().filter(entry -> entry.toString().endsWith(".jar")).toList();
  }

  @Override
  public Map<String, String> outputs() throws IOException {
    Map<String, String> classes = Stamps.under(List.of(output), ".class");
    classes.keySet().removeIf(file -> resources.contains(Path.of(file)));
    return classes;
  }

  @Override
  public boolean compilesAgainst(Path folder) {
    return classPath.contains(folder) && !folder.equals(output);
  }

  @Override
  public Optional<Path> redo(Set<String> edited, Set<String> earlierOutputs, Javac javac)
      throws IOException, InterruptedException {
    Set<String> all = sources().keySet();
    boolean onlyEdits = !edited.isEmpty() && all.containsAll(edited);
    if (onlyEdits && Folders.filesUnder(generated).isEmpty() && compileAlone(edited, javac)) {
      return Optional.empty();
    }
    for (String stale : outputs().keySet()) {
      Files.delete(Path.of(stale));
    }
    Folders.delete(generated);
    if (!all.isEmpty()) {
      javac.compile(request(all, output, generated));
    }
    return Optional.of(output);
  }

  /** Returns false, with nothing changed, if other classes could be affected. */
  private boolean compileAlone(Set<String> edited, Javac javac)
      throws IOException, InterruptedException {
    Path trial =
        Files.createTempDirectory(Files.createDirectories(output.getParent()), "touchpaper");
    try {
      // The error may be in a file that needs another's new API, or lie only in stale classes.
      if (!javac.succeeds(request(edited, trial, trial))) {
        return false;
      }
      Set<Path> made = Folders.filesUnder(trial);
      List<Path> replaced = classesOf(edited);
      if (!made.stream().allMatch(file -> file.toString().endsWith(".class"))
          || !ClassFacts.api(made).equals(ClassFacts.api(replaced))) {
        return false;
      }
      for (Path old : replaced) {
        Files.delete(old);
      }
      for (Path file : made) {
        Files.move(
            file, output.resolve(trial.relativize(file)), StandardCopyOption.REPLACE_EXISTING);
      }
      return true;
    } finally {
      Folders.delete(trial);
    }
  }

  /** The class files that say that they came from these sources. */
  private List<Path> classesOf(Set<String> sources) throws IOException {
    List<Path> classes = new ArrayList<>();
    for (String each : sources) {
      Path source = Path.of(each);
      Path root = roots.stream().filter(source::startsWith).findFirst().orElseThrow();
      Path folder = output.resolve(root.relativize(source.getParent()));
      for (Path file : Folders.filesUnder(folder, subfolder -> false).keySet()) {
        if (file.toString().endsWith(".class")
            && !resources.contains(file)
            && source.getFileName().toString().equals(ClassFacts.outline(file).sourceFile)) {
          classes.add(file);
        }
      }
    }
    return classes;
  }

  private Message.Compile request(Set<String> sources, Path classes, Path generatedSources)
      throws IOException {
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-d", Files.createDirectories(classes).toString()));
    all.addAll(List.of("-s", Files.createDirectories(generatedSources).toString()));
    all.addAll(
        List.of(
            "-classpath",
            JavaLauncher.classPath(classPath),
            "-sourcepath",
            JavaLauncher.classPath(roots)));
    all.add("-implicit:none");
    return new Message.Compile(id() + options, all, List.copyOf(sources));
  }
}
