package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.ran;
import static dev.touchpaper.conformance.Samples.test;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.verify.Verdict;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Picking, running and reporting tests. These need no Spark, and are quicker without. */
class RunnerIT {
  private static SampleProject project;

  @BeforeAll
  static void writeProject(@TempDir Path scratch) throws Exception {
    project =
        Samples.project(
            scratch,
            Samples.JUPITER + Artifacts.dependency("org.junit.vintage:junit-vintage-engine:6.1.3"),
            Samples.plugin(
                "maven-surefire-plugin",
                """
                <argLine>-Xss2m "-Dflag=a b" -Dlate=@{project.build.sourceEncoding}</argLine>
                <systemPropertyVariables><colour>red</colour></systemPropertyVariables>
                <environmentVariables><SHAPE>round</SHAPE></environmentVariables>
                <excludedGroups>never</excludedGroups>
                <excludes><exclude>**/Excluded*</exclude></excludes>\
                """));
    test(
        project,
        "SettingsTest",
        """
        @Test void areSurefires() {
          assertEquals("a b UTF-8 red round true", String.join(" ", System.getProperty("flag"),
              System.getProperty("late"), System.getProperty("colour"), System.getenv("SHAPE"),
              "" + getClass().desiredAssertionStatus()));
          assertTrue(Files.exists(Path.of("pom.xml")));
        }
        @Test @Tag("never") void isExcluded() { fail(); }
        @Test @Tag("slow") void isSlow() { System.out.println("slowly <&> \\u0001"); }\
        """);
    test(
        project,
        "VerdictsTest",
        """
        @Test void passes() {}
        @Test void fails() { assertEquals(1, 2); }
        @Test void throwsUp() { throw new IllegalStateException("broken"); }
        @Test @Disabled void isDisabled() {}
        @Test void assumes() { Assumptions.assumeTrue(false); }
        @Test void interrupts() { Thread.currentThread().interrupt(); }
        @org.junit.jupiter.params.ParameterizedTest
        @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
        void isOdd(int n) { assertEquals(1, n); }
        @Nested class Inside { @Test void runsOnce() {} }\
        """);
    test(project, "SetUpTest", "@BeforeAll static void breaks() { fail(); } @Test void never() {}");
    test(project, "FailsLate", "@AfterAll static void breaks() { fail(); } @Test void passes() {}");
    test(
        project,
        "FailsIdle",
        "@AfterAll static void breaks() { fail(); } @Test @Disabled void never() {}");
    test(
        project,
        "FailsInside",
        """
        @Test void passes() {}
        @Nested class Inside { @BeforeAll static void breaks() { fail(); } @Test void never() {} }\
        """);
    test(project, "OldTest", "public class OldTest { @org.junit.Test public void passes() {} }");
    test(project, "ExcludedTest", "@Test void never() { fail(); }");
    test(project, "HeavyTest", "@Tag(\"e2e\") class HeavyTest { @Test void passes() {} }");
    test(
        project,
        "Fatal",
        """
        @TestMethodOrder(MethodOrderer.MethodName.class) class Fatal {
          @Test void a() {}
          @Test void bExits() { System.exit(0); }
          @Test void cCrashes() { Runtime.getRuntime().halt(9); }
          @Test void dRunsOutOfMemory() { long[] tooLong = new long[Integer.MAX_VALUE]; }
          @Test void eHangs() throws Exception { Thread.sleep(600_000); }
          @Test void f() {}
        }\
        """);
    test(
        project,
        "Endless",
        """
        @Test void waits() throws Exception {
          Process child = new ProcessBuilder("sleep", "600").start();
          Files.move(Files.writeString(Path.of("draft"), ProcessHandle.current().pid() + " " + child.pid()), Path.of("pids"));
          child.waitFor();
        }\
        """);
    test(
        project,
        "Meeting",
        """
        @Test void one() throws Exception { meet("one", "two"); }
        @Test void two() throws Exception { meet("two", "one"); }
        void meet(String own, String other) throws Exception {
          Files.createFile(Path.of("target", own));
          while (!Files.exists(Path.of("target", other))) Thread.sleep(10);
        }\
        """);
  }

  @AfterAll
  static void stopWorkers() throws Exception {
    project.close();
  }

  @Test
  void givesMavensVerdictsUnderItsNamesWarmOrCold() throws Exception {
    project.takeVerdicts();
    output(1, project.maven("test"));
    Map<String, Verdict> mavens = project.takeVerdicts();
    assertThat(mavens)
        .hasSizeGreaterThan(12)
        .containsValues(Verdict.PASSED, Verdict.FAILED, Verdict.SKIPPED);

    String cold = output(1, project.test("--no-daemon"));
    assertThat(project.takeVerdicts()).isEqualTo(mavens);
    assertThat(cold)
        .contains(
            "slowly <&>",
            "expected: <1> but was: <2>",
            "at sample.VerdictsTest.fails",
            "2 new workers")
        .doesNotContain("at org.junit", "\u001b");
    String warm = output(1, project.test("--workers", "1"));
    assertThat(project.takeVerdicts()).isEqualTo(mavens);
    assertThat(ran(warm).subList(0, 2)).containsExactlyInAnyOrder("VerdictsTest", "SetUpTest");
    assertThat(ran(output(1, project.test("--fail-fast", "--workers", "1")))).hasSize(1);
    assertThat(output(0, project.touchpaper("status"))).contains("my project, end to end");
  }

  @Test
  void namesAFailureOfAClassItselfAsMavenDoes() throws Exception {
    project.takeVerdicts();
    output(1, project.maven("test", "-Dtest=Fails*"));
    Map<String, Verdict> mavens = project.takeVerdicts();
    assertThat(mavens.toString()).contains("initializationError", "executionError");

    assertThat(output(1, project.test("--no-daemon", "--test", "Fails*")))
        .contains("the class itself");
    assertThat(project.takeVerdicts()).isEqualTo(mavens);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--test VerdictsTest#passes+assumes | 0 | Total: 1 passed, 1 skipped",
        "--test Settings* --test OldTest | 0 | Total: 3 passed",
        "--tag slow | 0 | Total: 1 passed",
        "--test SettingsTest --exclude-tag slow | 0 | Total: 1 passed",
        "--tier e2e | 0 | PASS sample.HeavyTest",
        "--test HeavyTest --tier unit | 2 | no test matches the filters",
        "--test NoSuchTest | 2 | no test matches the filters",
        "--tag a& | 2 | a&",
        "--shard 3/2 | 2 | a shard is I/N",
        "--timings no-such-file | 2 | no-such-file does not exist",
        "--test Meeting --by test --workers 2 --timeout 60 | 0 | PASS sample.Meeting: 2 passed"
      })
  void filters(String arguments, int exitCode, String expected) throws Exception {
    assertThat(output(exitCode, project.test(arguments.split(" ", -1))))
        .contains(expected)
        .doesNotContain("\tat ");
  }

  @Test
  @Tag(Checkout.LONG)
  void everyClassIsInOneShard(@TempDir Path shared) throws Exception {
    String timings = shared.resolve("timings").toString();
    List<String> all = ran(output(1, project.test("--save-timings", timings)));
    List<String> sharded = new ArrayList<>();
    for (String shard : List.of("1/2", "2/2")) {
      sharded.addAll(ran(Checkout.stdout(project.test("--shard", shard, "--timings", timings))));
    }
    assertThat(sharded).containsExactlyInAnyOrderElementsOf(all);
  }

  @Test
  void aTestThatEndsItsWorkerFailsAndTheRestRun() throws Exception {
    assertThat(output(1, project.test("--test", "Fatal", "--timeout", "4")))
        .contains("Total: 2 passed, 4 failed")
        .containsPattern("(?s)bExits\n.*System.exit was called.*sample.Fatal.bExits")
        .containsPattern("cCrashes\n.*crashed or was killed")
        .containsPattern("dRunsOutOfMemory\n.*OutOfMemoryError")
        .containsPattern("(?s)eHangs\n.*timed out after 4 s.*TIMED_WAITING.*sample.Fatal.eHangs");
  }

  @Test
  @Timeout(120)
  void endingTheCommandLeavesNothingRunning() throws Exception {
    ProcessBuilder builder = new ProcessBuilder(project.testCommand("--test", "Endless"));
    builder.environment().putAll(project.environment());
    Process command = builder.start();
    while (!Files.exists(project.folder().resolve("pids"))) {
      assertThat(command.waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
    }
    command.destroy();
    for (String pid : project.read("pids").split(" ", -1)) {
      // An orphan that has ended may stay in the process table, with no command.
      while (ProcessHandle.of(Long.parseLong(pid))
          .flatMap(each -> each.info().command())
          .isPresent()) {
        Thread.sleep(50);
      }
    }
  }

  @Test
  void runsAClassPathWithScalaTestsEngine(@TempDir Path scratch) throws Exception {
    List<Path> classPath =
        new ArrayList<>(
            Checkout.BENCH
                .artifacts()
                .classPath(
                    List.of(
                        "org.scalatestplus:junit-5-10_2.13:3.2.19.0",
                        "org.scalatest:scalatest-funsuite_2.13:3.2.19",
                        "org.junit.platform:junit-platform-launcher:1.10.2")));
    try (SampleProject built = new SampleProject(Checkout.BENCH.checkout(), scratch)) {
      built.write(
          "SumSuite.java",
          """
          public class SumSuite extends org.scalatest.funsuite.AnyFunSuite {
            public SumSuite() {
              var at = new org.scalactic.source.Position("", "", 1);
              var tags = scala.collection.immutable.List$.MODULE$.<org.scalatest.Tag>empty();
              test("adds up", tags, () -> "", at);
              test("does not", tags, () -> { throw new AssertionError("no"); }, at);
            }
          }\
          """);
      classPath.add(0, built.folder());
      String joined = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
      String source = built.folder().resolve("SumSuite.java").toString();
      assertThat(
              javax.tools.ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-cp", joined, source))
          .isZero();
      assertThat(output(1, built.test("--class-path", joined)))
          .contains("Total: 1 passed, 1 failed", "does not");
      assertThat(output(2, built.test("--class-path", "."))).contains("junit-platform-launcher");
      assertThat(output(2, built.test())).contains("there is no pom.xml");
    }
  }
}
