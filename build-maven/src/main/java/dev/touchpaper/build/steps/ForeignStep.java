package dev.touchpaper.build.steps;

import dev.touchpaper.core.files.Stamps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A step that Touchpaper knows nothing about, and so takes to depend on every source. */
public record ForeignStep(String id, String reason, Sources sources, List<Path> classFolders)
    implements Step {
  /** Stamps of everything that a person may have edited. */
  public interface Sources {
    Map<String, String> get() throws IOException;
  }

  @Override
  public Optional<String> obstacle() {
    return Optional.of(reason);
  }

  @Override
  public Map<String, String> inputs() throws IOException {
    return sources.get();
  }

  @Override
  public Map<String, String> outputs() throws IOException {
    return Stamps.under(classFolders, "");
  }

  @Override
  public Optional<Path> redo(Set<String> edited, Set<String> earlierOutputs, Javac javac) {
    throw new IllegalStateException(reason);
  }
}
