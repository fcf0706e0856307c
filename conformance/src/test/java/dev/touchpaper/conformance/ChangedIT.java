package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.ran;
import static dev.touchpaper.conformance.Samples.test;
import static dev.touchpaper.conformance.Samples.testFile;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code --changed} and {@code --watch}. */
class ChangedIT {
  @TempDir Path scratch;

  private SampleProject project;

  @BeforeEach
  void writeProject() throws IOException {
    project = Samples.project(scratch, Samples.JUPITER, "");
  }

  @AfterEach
  void stopWorkers() throws IOException {
    project.close();
  }

  private List<String> changed(int exitCode, String... more) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("--changed", "--workers", "1"));
    arguments.addAll(List.of(more));
    return ran(output(exitCode, project.test(arguments.toArray(new String[0]))));
  }

  @Test
  void runsTheClassesThatAChangeCanAffect() throws Exception {
    project.write(
        "src/main/java/sample/Rates.java",
        "package sample; class Rates { static final int FLAT = 1; static int of(int n) { return n; } }");
    project.write(
        "src/main/java/sample/Plugin.java",
        "package sample; public class Plugin { public String toString() { return \"one\"; } }");
    test(project, "Parser", "static String parse(String text) { return text.strip(); }");
    test(
        project,
        "Fixture",
        """
        static String kept;
        static String get() throws Exception {
          return kept != null ? kept : (kept = Parser.parse(Files.readString(Path.of("data/shared.txt"))));
        }\
        """);
    for (String name : List.of("FirstTest", "SecondTest")) {
      test(project, name, "@Test void reads() throws Exception { assertNotNull(Fixture.get()); }");
    }
    test(project, "RatesTest", "@Test void rates() { assertEquals(1, Rates.of(1)); }");
    test(project, "FlatTest", "@Test void isInlined() { assertNotEquals(0, Rates.FLAT); }");
    test(
        project,
        "ListingTest",
        "@Test void lists() { assertNotNull(new java.io.File(\"inbox\").list()); System.getenv(\"MOOD\"); }");
    test(
        project,
        "ResourceTest",
        "@Test void looks() { getClass().getResource(\"/optional.sql\"); }");
    project.write("data/shared.txt", "one");
    project.write("inbox/a", "");
    assertThat(changed(0)).hasSize(6);
    assertThat(output(0, project.test("--changed")))
        .startsWith("Skipping FirstTest, FlatTest, ListingTest,");

    project.write("data/shared.txt", "two");
    assertThat(changed(0)).containsExactlyInAnyOrder("FirstTest", "SecondTest");
    project.edit(testFile("Parser"), "strip", "trim");
    assertThat(changed(0, "--no-daemon")).containsExactlyInAnyOrder("FirstTest", "SecondTest");
    project.write("inbox/b", "");
    project.write("src/main/resources/optional.sql", "");
    assertThat(changed(0)).containsExactlyInAnyOrder("ListingTest", "ResourceTest");
    project.environment().put("MOOD", "calm");
    assertThat(changed(0)).containsExactly("ListingTest");

    project.edit("src/main/java/sample/Rates.java", "return n", "return n + 1");
    assertThat(changed(1)).containsExactly("RatesTest");
    assertThat(output(1, project.test("--changed")))
        .contains("Running RatesTest: it failed last time");
    project.edit(
        "src/main/java/sample/Rates.java",
        "1; static int of(int n) { return n + 1",
        "2; static int of(int n) { return n");
    assertThat(changed(0)).containsExactlyInAnyOrder("RatesTest", "FlatTest");

    test(
        project,
        "NameTest",
        "@Test void loads() throws Exception { Class.forName(\"sample.plugin\".replace(\".p\", \".P\")); }");
    test(
        project,
        "ProcessTest",
        "@Test void starts() throws Exception { new ProcessBuilder(\"true\").start().waitFor(); }");
    assertThat(changed(0)).containsExactlyInAnyOrder("NameTest", "ProcessTest");
    project.edit("src/main/java/sample/Plugin.java", "one", "two");
    assertThat(changed(0)).containsExactlyInAnyOrder("NameTest", "ProcessTest");

    try (Stream<Path> files = Files.walk(project.cache())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, "damage", StandardOpenOption.APPEND);
      }
    }
    assertThat(changed(0)).hasSize(8);
  }

  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void watchesThroughACompileErrorAndAFailure() throws Exception {
    test(
        project,
        "SumTest",
        "@Test void adds() throws Exception { Files.writeString(Path.of(\"litter\"), \"\"); assertEquals(2, 1 + 1); }");
    ProcessBuilder builder =
        new ProcessBuilder(project.testCommand("--watch")).redirectErrorStream(true);
    builder.environment().putAll(project.environment());
    Process watch = builder.start();
    try {
      Supplier<String> nextRun =
          () ->
              watch
                  .inputReader()
                  .lines()
                  .takeWhile(line -> !line.startsWith("Watching"))
                  .collect(joining("\n"));
      assertThat(nextRun.get()).contains("Total: 1 passed");
      Thread.sleep(1000); // Long enough for what the test wrote to start a run, if it could.
      project.edit(testFile("SumTest"), "1 + 1", "1 + one");
      assertThat(nextRun.get()).contains("does not compile", "cannot find symbol");
      project.edit(testFile("SumTest"), "one", "2");
      assertThat(nextRun.get()).contains("expected: <2> but was: <3>");
    } finally {
      watch.destroy();
    }
  }
}
