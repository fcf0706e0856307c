package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Checkout.touchpaper;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.Program;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.harness.SparkLine;
import java.io.BufferedReader;
import java.io.File;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code touchpaper cache clear} beside other processes, and beside the user's files. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CacheIT {
  private static final String KEY = "0123456789abcdef".repeat(2);

  @TempDir Path folder;

  private CacheFolder cache() {
    return CacheFolder.in(folder.resolve("cache"));
  }

  private String clear() throws Exception {
    return Samples.output(
        0, touchpaper(folder, "cache", "--cache", cache().path().toString(), "clear"));
  }

  @Test
  void aRunningJvmLosesItsOverlayNeitherToClearNorToItsOwnTrimming() throws Exception {
    String classPath =
        BENCH.probes(SparkLine.NEWEST, List.of(), List.of()).classPath().stream()
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    Process program =
        new ProcessBuilder(
                JavaLauncher.executable(),
                "-javaagent:" + BENCH.engineJar() + "=cache-size=1,cache=" + cache().path(),
                "-XX:TieredStopAtLevel=1",
                Checkout.OWN_ARCHIVE,
                "-cp",
                classPath,
                Program.class.getName())
            .directory(folder.toFile())
            .redirectError(folder.resolve("log").toFile())
            .start();
    File overlays = cache().resolve("overlays", "").toFile();
    Path surplus = cache().resolve("workloads", KEY);
    try (BufferedReader output = program.inputReader()) {
      assertThat(output.readLine()).startsWith("arguments"); // It goes on to wait for its input.

      String said = clear();

      assertThat(overlays.list()).hasSize(1);
      assertThat(said).contains("that running JVMs use");
      // The program trims the cache as it first compiles, and the overlay is the older file.
      cache().write(surplus, new byte[2 << 20]);
      Files.setLastModifiedTime(surplus, FileTime.from(Instant.now().plus(Checkout.TIMEOUT)));
      program.getOutputStream().close();
      assertThat(output.lines()).contains("sum: 90");
      assertThat(program.waitFor()).isZero();
      assertThat(overlays.list()).hasSize(1);
      assertThat(surplus).doesNotExist();
    } finally {
      program.destroy();
    }
    assertThat(clear()).isEmpty();
    assertThat(overlays.list()).isEmpty();
  }

  @Test
  void onlyWhatTouchpaperMadeIsDeleted() throws Exception {
    Path ours = cache().resolve("workloads", KEY);
    List<Path> others =
        List.of(
            cache().path().resolve("notes.txt"),
            cache().resolve("", "README.md"),
            cache().resolve("src", "Main.java"),
            cache().resolve("archives", "2024.jar"));
    cache().write(ours, new byte[1]);
    for (Path file : others) {
      Files.createDirectories(file.getParent());
      Files.createFile(file);
    }

    clear();

    assertThat(ours).doesNotExist();
    assertThat(others).allMatch(Files::exists);
  }

  @Test
  void aCommandSaysWhatItWaitsFor() throws Exception {
    Process clear;
    try (FileChannel firstRun = cache().openLock("archive-builder")) {
      firstRun.lock(1, 1, true);
      clear =
          new ProcessBuilder(
                  BENCH.launcher().toString(), "cache", "--cache", "" + cache().path(), "clear")
              .start();

      assertThat(clear.errorReader().readLine()).contains("waiting for a class-data archive");
    }
    assertThat(clear.waitFor()).isZero();
  }
}
