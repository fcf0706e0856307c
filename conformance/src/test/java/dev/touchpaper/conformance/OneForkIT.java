package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.ran;
import static dev.touchpaper.conformance.Samples.test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.touchpaper.harness.SampleProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Surefire's fork has one test plan and one class loader, and tries each test once. */
class OneForkIT {
  @TempDir Path scratch;

  private SampleProject project() throws Exception {
    SampleProject project = Samples.project(scratch, Samples.JUPITER, "");
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    return project;
  }

  @Test
  void theRootStoreIsClosedOnceAtTheEnd() throws Exception {
    try (SampleProject project = project()) {
      test(
          project,
          "Server",
          """
          import org.junit.jupiter.api.extension.*;
          class Server implements BeforeAllCallback {
            static void log(String event) {
              try {
                Files.writeString(Path.of("events"), event + " ", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
              } catch (java.io.IOException e) { throw new IllegalStateException(e); }
            }
            public void beforeAll(ExtensionContext context) {
              context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent("server", key -> {
                log("open");
                return (AutoCloseable) () -> log("close");
              });
            }
          }\
          """);
      for (String name : List.of("FirstTest", "SecondTest")) {
        test(
            project,
            name,
            """
            @org.junit.jupiter.api.extension.ExtendWith(Server.class)
            class %s { @Test void uses() { Server.log("use"); } @Test void other() {} }\
            """
                .formatted(name));
      }
      assertThat(ran(output(0, project.test())))
          .containsExactlyInAnyOrder("FirstTest", "SecondTest");
      assertThat(project.read("events")).isEqualTo("open use use close ");

      project.write("events", "");
      test(project, "ExitTest", "@Test void exits() { System.exit(3); }");
      assertThat(output(1, project.test("--test", "ExitTest,FirstTest#uses,SecondTest")))
          .contains("FAIL sample.ExitTest", "FirstTest: 1 passed", "SecondTest: 2 passed");
    }
  }

  @Test
  void aVerdictIsSetAsideOnlyWhereTwoLoadersAreShown() throws Exception {
    try (SampleProject project = project()) {
      project.write("src/test/resources/optional.txt", "");
      test(
          project,
          "FlakyTest",
          """
          @Test void casts() {
            Object value = new java.io.File("tried").mkdir() ? this : "text";
            assertNotNull((String) value);
          }\
          """);
      test(
          project,
          "AbsentTest",
          "@Test void misses() { assertNull(ClassLoader.getSystemResource(\"optional.txt\")); }");
      test(
          project,
          "MixedTest",
          """
          @Test void loads() throws Exception { ClassLoader.getSystemClassLoader().loadClass("sample.FlakyTest"); }
          @Test void isFlaky() { assertFalse(new java.io.File("tried too").mkdir()); }\
          """);
      String flaky = project.test("--test", "FlakyTest").readOutput();
      String absent = project.test("--test", "AbsentTest").readOutput();
      String mixed = project.test("--test", "MixedTest").readOutput();
      assertSoftly(all -> {
        all.assertThat(flaky).contains("FAIL sample.FlakyTest").doesNotContain("again");
        all.assertThat(absent).contains("FAIL sample.AbsentTest");
        all.assertThat(mixed).contains("FAIL sample.MixedTest", "1 passed", "isFlaky");
      });
    }
  }
}
