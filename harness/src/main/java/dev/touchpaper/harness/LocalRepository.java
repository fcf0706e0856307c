package dev.touchpaper.harness;

import dev.touchpaper.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The user's Maven repository, but with this build's Touchpaper, which must not go into that. */
public final class LocalRepository {
  public static final String VERSION = Engine.class.getPackage().getImplementationVersion();

  /** What a POM's {@code <plugins>} needs, with its configuration left to fill in. */
  public static final String PLUGIN =
      "<plugin><groupId>dev.touchpaper</groupId><artifactId>touchpaper-maven-plugin</artifactId>"
          + ("<version>" + VERSION + "</version><extensions>true</extensions>")
          + "<configuration>%s</configuration></plugin>";

  private static final List<String> MODULES =
      List.of("engine", "report", "maven-plugin", "assertions", "sessions", "junit");

  private LocalRepository() {}

  /** Makes it in a new folder, and returns the argument that has Maven use it. */
  public static String create(Path folder, Path checkout, Artifacts artifacts)
      throws IOException, InterruptedException {
    Files.createDirectory(folder);
    try (Stream<Path> groups = Files.list(artifacts.repository())) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        Files.createSymbolicLink(folder.resolve(group.getFileName().toString()), group);
      }
    }
    install(checkout.resolve("pom.xml"), "parent", ".pom", folder);
    for (String module : MODULES) {
      Path built = checkout.resolve(module);
      install(built.resolve("pom.xml"), module, ".pom", folder);
      install(built.resolve("target/" + fileName(module) + ".jar"), module, ".jar", folder);
    }
    return "-Dmaven.repo.local=" + folder.toAbsolutePath();
  }

  private static void install(Path file, String module, String suffix, Path repository)
      throws IOException {
    Path home = repository.resolve("dev/touchpaper/touchpaper-" + module + "/" + VERSION);
    Files.copy(file, Files.createDirectories(home).resolve(fileName(module) + suffix));
  }

  private static String fileName(String module) {
    return "touchpaper-" + module + "-" + VERSION;
  }
}
