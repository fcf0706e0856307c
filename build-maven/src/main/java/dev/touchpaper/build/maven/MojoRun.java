package dev.touchpaper.build.maven;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One goal that Maven ran, or would have, with its settings as Maven had worked them out.
 *
 * @param module the folder of its POM
 * @param plugin an artifact id
 * @param configured the names of the parameters that the project sets
 * @param settings a map's keys and values take turns in its list
 * @param resources those that it copies
 */
public record MojoRun(
    String module,
    String plugin,
    String version,
    String goal,
    String phase,
    List<String> configured,
    Map<Setting, List<String>> settings,
    List<Resource> resources) {
  public static final String SUREFIRE = "maven-surefire-plugin";
  public static final String COMPILER = "maven-compiler-plugin";
  public static final String RESOURCES = "maven-resources-plugin";
  public static final String ENFORCER = "maven-enforcer-plugin";
  public static final String SCALATEST = "scalatest-maven-plugin";

  /** A POM's {@code <resource>}. */
  public record Resource(
      String directory,
      String targetPath,
      boolean filtering,
      List<String> includes,
      List<String> excludes) {}

  String name() {
    return plugin + ":" + goal;
  }

  /** Empty if it has no value. */
  String text(Setting setting) {
    return String.join(",", list(setting)).strip();
  }

  boolean is(Setting setting) {
    return text(setting).equals("true");
  }

  /** Zero if it has no value. */
  int number(Setting setting) {
    return text(setting).isEmpty() ? 0 : Integer.parseInt(text(setting));
  }

  Path path(Setting setting) {
    return resolve(text(setting));
  }

  List<String> list(Setting setting) {
    return settings.getOrDefault(setting, List.of());
  }

  List<Path> paths(Setting setting) {
    return list(setting).stream().map(this::resolve).toList();
  }

  List<String> commaSeparated(Setting setting) {
    return Stream.of(text(setting).split(","))
        .map(String::strip)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  Path resolve(String path) {
    return Path.of(module).resolve(path).normalize();
  }

  Map<String, String> map(Setting setting) {
    List<String> keysAndValues = list(setting);
    Map<String, String> map = new TreeMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return map;
  }

  /** The first of the project's parameters that is neither a {@link Setting} nor one of these. */
  Optional<String> configuredBeyond(Set<String> harmless) {
    List<String> honoured = Setting.of(plugin).stream().map(Setting::parameter).toList();
    return configured.stream()
        .filter(name -> !honoured.contains(name) && !harmless.contains(name))
        .sorted()
        .findFirst()
        .map(name -> plugin + " has <" + name + ">")
        .or(() -> Optional.of(text(Setting.PROBLEM)).filter(problem -> !problem.isEmpty()));
  }

  /** Whether Surefire is from before 3.6, which changed how it makes up the tests' class path. */
  public static boolean hasOldTestClassPath(String surefireVersion) {
    return isBefore(surefireVersion, 3, 6);
  }

  /** The start of the version, as in 2.22 for 2.22.2, against another. */
  static boolean isBefore(String version, int major, int minor) {
    Matcher parts = Pattern.compile("(\\d+)\\.(\\d+)").matcher(version);
    return parts.lookingAt()
        && Arrays.compare(
                new int[] {Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))},
                new int[] {major, minor})
            < 0;
  }
}
