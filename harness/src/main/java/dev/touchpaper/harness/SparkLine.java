package dev.touchpaper.harness;

import java.util.Arrays;

/** The Spark releases that Touchpaper is checked against: one for each line and Scala version. */
public enum SparkLine {
  SPARK_3_5("3.5", "3.5.10", "2.12"),
  SPARK_3_5_SCALA_2_13("3.5_2.13", "3.5.10", "2.13"),
  SPARK_4_0("4.0", "4.0.5", "2.13"),
  SPARK_4_1("4.1", "4.1.4", "2.13"),
  SPARK_4_2("4.2", "4.2.1", "2.13"),
  SPARK_4_3("4.3", "4.3.0", "2.13");

  private final String label;
  private final String version;
  private final String scalaVersion;

  SparkLine(String label, String version, String scalaVersion) {
    this.label = label;
    this.version = version;
    this.scalaVersion = scalaVersion;
  }

  /** Returns the line that prints as {@code label}, such as {@code 4.1} or {@code 3.5_2.13}. */
  public static SparkLine labelled(String label) {
    return Arrays.stream(values())
        .filter(line -> line.label.equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Unknown Spark line '%s'; expected one of %s"
                        .formatted(label, Arrays.toString(values()))));
  }

  public String version() {
    return version;
  }

  /** Returns the Maven coordinates of a module such as {@code spark-sql} on this line. */
  public String coordinates(String module) {
    return "org.apache.spark:%s_%s:%s".formatted(module, scalaVersion, version);
  }

  @Override
  public String toString() {
    return label;
  }
}
