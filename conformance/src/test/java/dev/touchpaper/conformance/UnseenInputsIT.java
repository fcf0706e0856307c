package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.ran;
import static dev.touchpaper.conformance.Samples.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.SampleProject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --changed}, where a test depends on more than the project's files. */
class UnseenInputsIT {
  @TempDir Path scratch;

  @Test
  void aClassRunsUnlessAllThatItUsedIsKnown() throws Exception {
    try (SampleProject project = Samples.project(scratch, Samples.JUPITER, "")) {
      project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
      Path temporary = Files.writeString(scratch.resolve("left-by-another"), "one");
      project.write("inbox", "");
      test(project, "MapTest", "@Test void reads() { System.getenv().get(\"MODE\"); }");
      test(
          project,
          "SocketTest",
          """
          @Test void listens() throws Exception {
            new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()).close();
          }\
          """);
      test(
          project,
          "TemporaryTest",
          "@Test void reads() throws Exception { Files.readString(Path.of(\"%s\")); }"
              .formatted(temporary));
      test(project, "ConsumerTest", "@Test void takes() { new java.io.File(\"inbox\").delete(); }");
      test(
          project,
          "OptionalTest",
          """
          @Test void looks() {
            try { Class.forName("sample.Later"); } catch (ClassNotFoundException absent) {}
          }\
          """);
      test(
          project,
          "OwnFilesTest",
          """
          @Test void writes(@org.junit.jupiter.api.io.TempDir Path folder) throws Exception {
            Files.readString(Files.writeString(folder.resolve("a"), ""));
            Files.createTempFile("own", "").toFile().deleteOnExit();
          }\
          """);
      output(0, project.test("--workers", "1"));

      Files.writeString(temporary, "two");
      project.environment().put("MODE", "other");
      test(project, "Later", "");
      assertThat(ran(output(0, project.test("--changed", "--workers", "1"))))
          .containsExactlyInAnyOrder(
              "MapTest", "SocketTest", "TemporaryTest", "ConsumerTest", "OptionalTest");
      assertThat(ran(output(0, project.test("--changed", "--workers", "1"))))
          .containsExactlyInAnyOrder("MapTest", "SocketTest");
    }
  }
}
