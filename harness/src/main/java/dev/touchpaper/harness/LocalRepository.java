package dev.touchpaper.harness;

import dev.touchpaper.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The user's Maven repository, but with this build's Touchpaper, which must not go into that. */
public final class LocalRepository {
  public static final String VERSION = Engine.class.getPackage().getImplementationVersion();

  /** What a POM's {@code <plugins>} needs, with its configuration left to fill in. */
  public static final String PLUGIN =
      "<plugin><groupId>dev.touchpaper</groupId><artifactId>touchpaper-maven-plugin</artifactId>"
          + ("<version>" + VERSION + "</version><extensions>true</extensions>")
          + "<configuration>%s</configuration></plugin>";

  /** The artifacts that are not named after their folders. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "", "touchpaper-parent",
          "gradle-plugin/marker", "dev.touchpaper.gradle.plugin",
          "sbt-plugin", "sbt-touchpaper_2.12_1.0",
          "scalatest", "touchpaper-scalatest_2.13");

  private static final List<String> MODULES =
      List.of(
          "engine daemon report plugin-support maven-plugin gradle-plugin assertions sessions kit junit"
              .split(" "));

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
    Map<String, String> names = new HashMap<>(OTHER_NAMES);
    MODULES.forEach(module -> names.put(module, "touchpaper-" + module));
    for (Map.Entry<String, String> module : names.entrySet()) {
      Path built = checkout.resolve(module.getKey());
      Path home = folder.resolve("dev/touchpaper/" + module.getValue() + "/" + VERSION);
      String file = module.getValue() + "-" + VERSION;
      Files.copy(built.resolve("pom.xml"), Files.createDirectories(home).resolve(file + ".pom"));
      Path jar = built.resolve("target/" + file + ".jar");
      if (Files.exists(jar)) {
        Files.copy(jar, home.resolve(file + ".jar"));
      }
    }
    return "-Dmaven.repo.local=" + folder.toAbsolutePath();
  }
}
