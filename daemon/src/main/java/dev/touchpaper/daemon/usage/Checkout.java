package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.files.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Names the files that a test used so that another checkout looks at its own. */
final class Checkout {
  private final Path project;

  /** The top of the repository that the project is in, or the project itself. */
  private final Path top;

  Checkout(Path project) {
    this.project = project;
    top =
        Stream.iterate(project, Objects::nonNull, Path::getParent)
            .filter(folder -> Files.exists(folder.resolve(".git")))
            .findFirst()
            .orElse(project);
  }

  /** The keys that must all have this one's fingerprint. */
  List<String> keysFor(String key) {
    Path path = Use.isPath(key) ? project.resolve(Use.nameIn(key)).normalize() : null;
    if (path == null || !Objects.equals(path.getRoot(), project.getRoot())) {
      return List.of(key);
    }
    if (Use.of(key) == Use.FILE && project.startsWith(path)) {
      return List
          .of(); // Resolving a path looks at each folder above it, and every checkout has its own.
    }
    String relative = Use.of(key).key(Folders.resourceName(project, path));
    if (path.startsWith(top)) {
      return List.of(relative);
    }
    // Nothing tells whether the test named a neighbour by its whole path, or went up to it.
    return isNeighbour(path) ? List.of(key, relative) : List.of(key);
  }

  /** Not the system's, nor one of the user's tools'. */
  private boolean isNeighbour(Path path) {
    Path home = Path.of(System.getProperty("user.home"));
    boolean isOfATool = path.startsWith(home) && home.relativize(path).toString().startsWith(".");
    return !isOfATool
        && path.getNameCount() > 1
        && project.getNameCount() > 0
        && path.getName(0).equals(project.getName(0));
  }
}
