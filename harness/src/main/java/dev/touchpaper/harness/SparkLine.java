package dev.touchpaper.harness;

import java.util.ArrayList;
import java.util.List;

/** The Spark releases that Touchpaper is checked against: one for each line and Scala version. */
public enum SparkLine {
  SPARK_3_5("3.5", "3.5.10", "2.12"),
  SPARK_3_5_SCALA_2_13("3.5_2.13", "3.5.10", "2.13"),
  SPARK_4_0("4.0", "4.0.5", "2.13"),
  SPARK_4_1("4.1", "4.1.4", "2.13"),
  SPARK_4_2("4.2", "4.2.1", "2.13"),
  SPARK_4_3("4.3", "4.3.0", "2.13");

  /** The default, and the one that runs on this project's JDK. */
  public static final SparkLine NEWEST = SPARK_4_3;

  private final String label;
  private final String version;
  private final String scalaVersion;

  SparkLine(String label, String version, String scalaVersion) {
    this.label = label;
    this.version = version;
    this.scalaVersion = scalaVersion;
  }

  public String version() {
    return version;
  }

  public String scalaVersion() {
    return scalaVersion;
  }

  /** Returns the Maven coordinates of a module such as {@code spark-sql} on this line. */
  public String coordinates(String module) {
    return "org.apache.spark:%s_%s:%s".formatted(module, scalaVersion, version);
  }

  /** Spark with Hive and MLlib, and Delta Lake where there is one for this line. */
  public List<String> integrations() {
    List<String> all =
        new ArrayList<>(List.of(coordinates("spark-hive"), coordinates("spark-mllib")));
    switch (this) {
      case SPARK_3_5 -> all.add("io.delta:delta-spark_2.12:3.3.2");
      case SPARK_4_0 -> all.add("io.delta:delta-spark_2.13:4.0.0");
      default -> {}
    }
    return all;
  }

  @Override
  public String toString() {
    return label;
  }
}
