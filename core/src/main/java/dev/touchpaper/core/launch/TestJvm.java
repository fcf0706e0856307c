package dev.touchpaper.core.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * How a Gradle or sbt build would run one project's tests. Its plugin prints this as a line for the
 * runner, so that no password in it is ever in a file.
 */
public final class TestJvm {
  /** The build's task that compiles the tests and prints their lines. */
  public static final String TASK = "touchpaperDescribe";

  private static final String START = "touchpaper-test-jvm-1 ";

  /** Each has a list of values. */
  public enum Field {
    PROJECT_FOLDER,
    WORKING_FOLDER,
    JAVA_HOME,
    CLASS_PATH,
    TEST_FOLDERS,
    /** The names of those that may have tests. */
    CLASSES,
    FLAGS,
    /** Each as {@code name=value}. */
    VARIABLES,
    TAGS,
    EXCLUDED_TAGS,
    /** One of {@link Framework}. */
    FRAMEWORK,
    JVM_FOR_EACH_CLASS,
    IGNORES_FAILURES,
    REPORTS,
    /** Why only the build itself can run these tests. */
    OBSTACLES
  }

  /** What runs the tests. */
  public enum Framework {
    JUNIT_PLATFORM,
    JUNIT_4,
    SCALATEST
  }

  private final Map<Field, List<String>> values = new EnumMap<>(Field.class);

  public void add(Field field, Object value) {
    values.computeIfAbsent(field, first -> new ArrayList<>()).add(value.toString());
  }

  public void addAll(Field field, Iterable<?> more) {
    more.forEach(value -> add(field, value));
  }

  public List<String> get(Field field) {
    return values.getOrDefault(field, List.of());
  }

  public boolean is(Field field, Object value) {
    return get(field).contains(value.toString());
  }

  public String toLine() {
    StringJoiner line = new StringJoiner("&", START, "");
    values.forEach((field, list) ->
        list.forEach(value -> line.add(field + "=" + URLEncoder.encode(value, UTF_8))));
    return line.toString();
  }

  /** Empty for any other line of a build's output. */
  public static Optional<TestJvm> parse(String line) {
    if (!line.contains(START)) {
      return Optional.empty();
    }
    TestJvm jvm = new TestJvm();
    for (String entry : line.substring(line.indexOf(START) + START.length()).split("&", -1)) {
      String[] fieldAndValue = entry.split("=", 2);
      jvm.add(Field.valueOf(fieldAndValue[0]), URLDecoder.decode(fieldAndValue[1], UTF_8));
    }
    return Optional.of(jvm);
  }
}
