package dev.touchpaper.build.steps;

import dev.touchpaper.core.files.Stamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.maven.shared.utils.io.DirectoryScanner;

/**
 * Copies resources.
 *
 * @param filters the files that give filtered ones their values
 */
public record ResourceStep(
    String id, Optional<String> obstacle, List<Source> sources, List<Path> filters)
    implements Step {
  /** Some of one folder's files, and where they go. */
  public record Source(Path folder, List<String> includes, List<String> excludes, Path target) {
    @SuppressWarnings("deprecation") // It is what Maven picks resources with.
    private String[] names() {
      if (!Files.isDirectory(folder)) {
        return new String[0];
      }
      DirectoryScanner scanner = new DirectoryScanner();
      scanner.setBasedir(folder.toFile());
      if (!includes.isEmpty()) {
        scanner.setIncludes(includes.toArray(new String[0]));
      }
      scanner.setExcludes(excludes.toArray(new String[0]));
      scanner.addDefaultExcludes();
      scanner.scan();
      return scanner.getIncludedFiles();
    }
  }

  /** Each original, by where its copy goes. */
  private Map<Path, Path> copies() {
    Map<Path, Path> copies = new TreeMap<>();
    for (Source source : sources) {
      for (String name : source.names()) {
        copies.put(source.target().resolve(name), source.folder().resolve(name));
      }
    }
    return copies;
  }

  /** Where the copies go. */
  public Set<Path> targets() {
    return copies().keySet();
  }

  /** Which of two files with one name wins depends on their times, and on Maven's version. */
  @Override
  public Optional<String> obstacle() {
    boolean overlap =
        sources.size() > 1
            && copies().size() < sources.stream().mapToInt(each -> each.names().length).sum();
    return overlap ? Optional.of("two resource folders have a file of one name") : obstacle;
  }

  @Override
  public Map<String, String> inputs() {
    Map<String, String> inputs = Stamps.of(copies().values());
    inputs.putAll(Stamps.of(filters));
    return inputs;
  }

  @Override
  public Map<String, String> outputs() {
    return Stamps.of(targets());
  }

  @Override
  public Optional<Path> redo(Set<String> edited, Set<String> earlierOutputs, Javac javac)
      throws IOException {
    Map<Path, Path> copies = copies();
    for (String earlier : earlierOutputs) {
      if (!copies.containsKey(Path.of(earlier))) {
        Files.deleteIfExists(Path.of(earlier));
      }
    }
    for (Map.Entry<Path, Path> copy : copies.entrySet()) {
      Path target = copy.getKey();
      if (!Files.exists(target) || Files.mismatch(target, copy.getValue()) >= 0) {
        Files.createDirectories(target.getParent());
        Files.copy(copy.getValue(), target, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return Optional.empty();
  }
}
