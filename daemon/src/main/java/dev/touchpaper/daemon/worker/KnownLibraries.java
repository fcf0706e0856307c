package dev.touchpaper.daemon.worker;

import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The libraries whose static state the runner understands. Each keeps nothing of a test, or only
 * what a worker resets, or only what a test hands to a static setter, which a worker watches for.
 */
public final class KnownLibraries {
  private static final String SPARK =
      """
      spark-(core|sql|sql-api|catalyst|common-utils(-java)?|unsafe|network-common|network-shuffle)
      spark-(launcher|kvstore|sketch|tags|variant|mllib|mllib-local|graphx|streaming|avro|protobuf)
      spark-(hive|hive-thriftserver|connect|pipelines|repl|kubernetes|yarn|config|udf-worker-.*)
      hadoop-(client-api|client-runtime|common|auth|annotations|mapreduce-client-core|shaded-.*)
      """;

  private static final String SPARKS_OWN_LIBRARIES =
      """
      scala-(library|reflect|compiler|xml|collection-compat|parallel-collections|parser-combinators)
      log4j-(api|core|1\\.2-api|slf4j2?-impl|layout-template-json) slf4j-api jul-to-slf4j jcl-over-slf4j
      netty-.* jetty-.* jersey-.* hk2-.* jakarta\\..* javax\\.servlet-api javassist metrics-.*
      jackson-.* json4s-.* paranamer gson snakeyaml univocity-parsers txw2 xmlschema-core
      parquet-.* orc-.* hive-(storage-api|exec|common|serde|shims.*)
      avro avro-mapred arrow-.* flatbuffers-java protobuf-java
      snappy-java lz4-java zstd-jni compress-lzf aircompressor xz rocksdbjni leveldbjni-all
      commons-(codec|collections4?|compiler|compress|crypto|io|lang3?|logging|math3|text)
      janino antlr4-runtime xbean-asm9-shaded kryo-shaded chill chill-java minlog objenesis
      guava failureaccess icu4j RoaringBitmap shims stream datasketches-.* threeten-extra joda-time
      jts-core tink ivy oro py4j pickle breeze spire algebra cats-kernel blas lapack arpack.*
      """;

  private static final String FOR_TESTS =
      """
      junit junit-jupiter-.* junit-platform-.* junit-vintage-engine opentest4j open-test-reporting-.*
      hamcrest(-core|-library)? assertj-core truth mockito-(core|junit-jupiter) byte-buddy(-agent)?
      scalatest(-[a-z]+)? scalactic junit-5-\\d+ kotlin-stdlib(-jdk\\d)? org\\.jacoco\\.agent
      """;

  private static final String ANNOTATIONS =
      "apiguardian-api jspecify jsr305 checker-qual (\\w+[-_])?annotations";

  private static final Pattern JAR =
      Pattern.compile(
          "(("
              + (SPARK + SPARKS_OWN_LIBRARIES + FOR_TESTS + ANNOTATIONS).replaceAll("\\s+", "|")
              + ")(_[\\d.]+)?-\\d.*|touchpaper-.*|jacocoagent|junit-(platform|vintage)-\\w+|opentest4j)\\.jar");

  private KnownLibraries() {}

  /** By the artifact's name, since other libraries put classes in Spark's packages. */
  public static boolean include(Path jar) {
    return JAR.matcher(String.valueOf(jar.getFileName())).matches();
  }
}
