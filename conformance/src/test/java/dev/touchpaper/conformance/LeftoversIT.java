package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.test;
import static dev.touchpaper.conformance.Samples.testFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.SampleProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run leaves in a warm worker, and on disk, once its command has ended. */
class LeftoversIT {
  private static final String WARM = "on 1 warm worker";
  private static final String SECRET = "correct-horse-battery";

  @TempDir Path scratch;

  private SampleProject project(String dependencies, String surefire) throws Exception {
    SampleProject project =
        Samples.project(
            scratch,
            Samples.JUPITER + dependencies,
            Samples.plugin("maven-surefire-plugin", surefire));
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    return project;
  }

  @Test
  void aSecondRunFindsNothingOfTheFirst() throws Exception {
    String libraries =
        Artifacts.dependency("com.h2database:h2:2.6.260")
            + Artifacts.dependency("org.apache.logging.log4j:log4j-core:2.24.3");
    try (SampleProject project = project(libraries, "")) {
      test(
          project,
          "ResetTest",
          """
          @Test void logs() {
            var log = (org.apache.logging.log4j.core.Logger) org.apache.logging.log4j.LogManager.getLogger("a");
            assertFalse(log.isDebugEnabled());
            log.setLevel(org.apache.logging.log4j.Level.DEBUG);
          }
          @Test void locks() throws Exception { Files.createFile(Path.of("lock")).toFile().deleteOnExit(); }\
          """);
      test(
          project,
          "DatabaseTest",
          """
          @Test void creates() throws Exception {
            java.sql.DriverManager.getConnection("jdbc:h2:mem:a").createStatement().execute("create table t(a int)");
          }\
          """);
      test(
          project,
          "DefaultTest",
          """
          @Test void sets() {
            assertNull(java.net.CookieHandler.getDefault());
            java.net.CookieHandler.setDefault(new java.net.CookieManager());
          }\
          """);
      test(
          project,
          "TimerTest",
          """
          @Test void schedules() {
            assertTrue(Thread.getAllStackTraces().keySet().stream().noneMatch(t -> t.getName().equals("alarm")));
            new Timer("alarm", true).schedule(new TimerTask() { public void run() {} }, 3_600_000);
          }\
          """);
      test(
          project,
          "HookTest",
          """
          @Test void adds() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
              java.util.concurrent.locks.LockSupport.parkNanos(500_000_000);
              new java.io.File("hooked").mkdir();
            }));
          }\
          """);
      List<String> second = new ArrayList<>();
      for (String name : List.of("ResetTest", "DatabaseTest", "DefaultTest", "TimerTest")) {
        output(0, project.test("--test", name));
        second.add(project.test("--test", name).readOutput());
      }
      output(0, project.test("--test", "HookTest"));
      assertSoftly(all -> {
        all.assertThat(second.get(0)).contains("Total: 2 passed", WARM);
        all.assertThat(second.get(1)).contains("Total: 1 passed", "h2-2.6.260.jar");
        all.assertThat(second.get(2)).contains("Total: 1 passed", "CookieHandler.setDefault");
        all.assertThat(second.get(3)).contains("Total: 1 passed", "\"alarm\"");
        all.assertThat(project.folder().resolve("hooked")).exists();
      });
    }
  }

  @Test
  void coverageIsWrittenAndNoSecretIs() throws Exception {
    String agent = "org/jacoco/org.jacoco.agent/0.8.16/org.jacoco.agent-0.8.16-runtime.jar";
    String jacoco =
        """
        <dependency><groupId>org.jacoco</groupId><artifactId>org.jacoco.agent</artifactId>
        <version>0.8.16</version><classifier>runtime</classifier></dependency>\
        """;
    String argLine =
        "<argLine>-javaagent:${settings.localRepository}/%s=includes=sample.* -Dkey=%s</argLine>"
            .formatted(agent, SECRET + "-flag");
    try (SampleProject project = project(jacoco, argLine)) {
      project.environment().put("TOKEN", SECRET + "-variable");
      test(
          project,
          "FirstTest",
          """
          @Test void reads() {
            assertFalse(new java.io.File("sessions", System.getenv("TOKEN")).exists());
            System.out.println("folder " + System.getProperty("dev.touchpaper.worker.folder"));
          }\
          """);
      String first = output(0, project.test());
      Path coverage = project.folder().resolve("jacoco.exec");
      String covered = Files.readString(coverage, ISO_8859_1);
      Files.delete(coverage);
      project.edit(testFile("FirstTest"), "reads", "readsAgain");
      String second = output(0, project.test());
      String coveredAgain = Files.exists(coverage) ? Files.readString(coverage, ISO_8859_1) : "";

      Path worker =
          Path.of(Pattern.compile("folder (.*)").matcher(first).results().toList().get(0).group(1))
              .getParent();
      List<Path> files = new ArrayList<>(Folders.filesUnder(worker));
      Folders.filesUnder(project.cache()).stream()
          .filter(file -> file.toString().endsWith(".passed"))
          .forEach(files::add);
      StringBuilder stored = new StringBuilder(output(0, project.touchpaper("status")));
      for (Path file : files) {
        stored.append(Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
      }
      assertThat(stored).contains("FirstTest.class");
      assertSoftly(all -> {
        all.assertThat(List.of(covered, coveredAgain))
            .allMatch(text -> text.contains("sample/FirstTest"));
        all.assertThat(second).contains(WARM);
        all.assertThat(stored.indexOf(SECRET + "-flag")).as("the flag").isNegative();
        all.assertThat(stored.indexOf(SECRET + "-variable")).as("the variable").isNegative();
      });
    }
  }
}
