package dev.touchpaper.harness;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to start the JVM of a suite.
 *
 * @param wrapper what comes before {@code java}, such as {@code touchpaper run --}
 * @param environment variables to set on top of this process's own
 */
public record Launch(List<String> wrapper, List<String> jvmFlags, Map<String, String> environment) {

  /** The flags without which Spark does not run; its own launcher passes them too. */
  public static final List<String> ADD_OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.lang.reflect",
              "java.io",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "jdk.internal.ref",
              "sun.nio.ch",
              "sun.nio.cs",
              "sun.security.action",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  /** Plain Spark with its defaults, but on loopback so that a run opens no port to the network. */
  public static Launch stock() {
    return new Launch(List.of(), ADD_OPENS, Map.of("SPARK_LOCAL_IP", "127.0.0.1"));
  }

  /** Returns this launch with more JVM flags after its own. */
  public Launch withJvmFlags(List<String> more) {
    return new Launch(
        wrapper, Stream.concat(jvmFlags.stream(), more.stream()).toList(), environment);
  }
}
