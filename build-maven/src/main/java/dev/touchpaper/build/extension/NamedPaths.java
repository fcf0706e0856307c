package dev.touchpaper.build.extension;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Finds the files that a goal may read, wherever they are, without knowing what it does. */
final class NamedPaths {
  private NamedPaths() {}

  /** The module's sources and resources, and whatever in the configuration is a file's name. */
  static List<String> of(MojoExecutionEvent event, @Nullable Xpp3Dom configuration) {
    MavenProject project = event.getProject();
    Path module = project.getBasedir().toPath();
    List<String> names = new ArrayList<>(project.getCompileSourceRoots());
    names.addAll(project.getTestCompileSourceRoots());
    Stream.concat(project.getResources().stream(), project.getTestResources().stream())
        .forEach(resource -> names.add(resource.getDirectory()));
    if (configuration != null) {
      textsIn(configuration)
          .filter(text ->
              (new File(text).isAbsolute() ? new File(text) : new File(module.toFile(), text))
                  .exists())
          .forEach(names::add);
    }
    // A folder around one of these is a place to work in, and not an input.
    List<Path> busy =
        List.of(
            module,
            Path.of(System.getProperty("java.io.tmpdir")),
            Path.of(event.getSession().getLocalRepository().getBasedir()));
    return names.stream()
        .map(name -> module.resolve(name).normalize())
        .filter(path -> busy.stream().noneMatch(each -> each.startsWith(path)))
        .map(Path::toString)
        .distinct()
        .toList();
  }

  private static Stream<String> textsIn(Xpp3Dom element) {
    return Stream.of(
            Stream.ofNullable(element.getValue()),
            Stream.of(element.getAttributeNames()).map(element::getAttribute),
            Stream.of(element.getChildren()).flatMap(NamedPaths::textsIn))
        .flatMap(texts -> texts)
        .filter(Objects::nonNull);
  }
}
