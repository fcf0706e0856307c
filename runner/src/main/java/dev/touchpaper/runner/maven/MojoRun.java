package dev.touchpaper.runner.maven;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One goal that Maven ran, or would have, with its parameters as Maven had worked them out.
 *
 * @param module the folder of its POM
 * @param plugin an artifact id
 * @param configured the parameters that the project sets
 * @param values strings, and lists and maps of those, by parameter or by one of the names here
 */
public record MojoRun(
    String module,
    String plugin,
    String version,
    String goal,
    String phase,
    Set<String> configured,
    Map<String, Object> values)
    implements Serializable {
  /** The system property that names the file that Maven is to write these to. */
  public static final String FILE_PROPERTY = "dev.touchpaper.build";

  public static final String SUREFIRE = "maven-surefire-plugin";
  public static final String COMPILER = "maven-compiler-plugin";
  public static final String SCALATEST = "scalatest-maven-plugin";

  public static final String POMS = "@poms";
  public static final String BUILD_FOLDER = "@buildFolder";
  public static final String CLASS_FOLDERS = "@classFolders";
  public static final String CLASS_PATH = "@classPath";
  public static final String JAVA_HOME = "@javaHome";
  public static final String JVM_FLAGS = "@jvmFlags";
  public static final String PROCESSOR_PATH = "@processorPath";
  public static final String PLUGIN_DEPENDENCIES = "@pluginDependencies";
  public static final String PROJECT_PROPERTIES = "@projectProperties";
  public static final String USER_PROPERTIES = "@userProperties";
  public static final String LOCAL_REPOSITORY = "@localRepository";

  /** The versions of the test dependencies, by group and artifact. */
  public static final String VERSIONS = "@versions";

  /** The jars that the JUnit Platform needs, and the project does not have. */
  public static final String LAUNCHER = "@launcher";

  /** Why something here could not be found out. */
  public static final String PROBLEM = "@problem";

  /** Empty if it has no value. */
  String text(String name) {
    return values.get(name) instanceof String text ? text.strip() : "";
  }

  boolean is(String name) {
    return text(name).equals("true");
  }

  Path path(String name) {
    return Path.of(module).resolve(text(name)).normalize();
  }

  List<String> list(String name) {
    return strings(values.get(name));
  }

  static List<String> strings(@Nullable Object value) {
    return value instanceof List<?> list ? list.stream().map(String::valueOf).toList() : List.of();
  }

  List<Path> paths(String name) {
    return list(name).stream().map(each -> Path.of(module).resolve(each).normalize()).toList();
  }

  Map<String, String> map(String name) {
    Map<String, String> strings = new TreeMap<>();
    if (values.get(name) instanceof Map<?, ?> map) {
      map.forEach((key, value) -> strings.put(key.toString(), value.toString()));
    }
    return strings;
  }

  /** The first of the project's parameters that is not one of these. */
  Optional<String> configuredBeyond(Set<String> understood) {
    return configured.stream()
        .filter(name -> !understood.contains(name))
        .sorted()
        .findFirst()
        .map(name -> plugin + " has <" + name + ">")
        .or(() -> Optional.of(text(PROBLEM)).filter(problem -> !problem.isEmpty()));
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
