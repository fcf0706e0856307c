package dev.touchpaper.conformance;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A built checkout, and the ways to start a JVM with and without its engine. */
final class Workbench {
  private final Path checkout;
  private final Artifacts artifacts;

  Workbench(Path checkout) {
    this.checkout = checkout.toAbsolutePath().normalize();
    this.artifacts = new Artifacts(target().resolve("artifacts"));
  }

  Path checkout() {
    return checkout;
  }

  Artifacts artifacts() {
    return artifacts;
  }

  Path target() {
    return checkout.resolve("conformance/target");
  }

  Path launcher() {
    return checkout.resolve("bin/touchpaper");
  }

  Path engineJar() {
    return checkout.resolve("cli/target/lib/touchpaper-engine.jar");
  }

  /** Under {@code touchpaper run}, with no JVM flags of its own. */
  Launch withEngine(Path cache, String... options) {
    List<String> wrapper =
        new ArrayList<>(
            List.of(launcher().toString(), "run", "--verbose", "--cache", cache.toString()));
    wrapper.addAll(List.of(options));
    wrapper.add("--");
    return new Launch(wrapper, List.of(), Map.of());
  }

  /** Probe classes, by their simple names, on one Spark. */
  Suite probes(
      SparkLine spark, List<String> moreArtifacts, List<String> jvmFlags, String... classes)
      throws IOException, InterruptedException {
    List<String> coordinates =
        new ArrayList<>(List.of(spark.coordinates("spark-sql"), "org.assertj:assertj-core:3.27.7"));
    coordinates.addAll(Framework.JUNIT_ARTIFACTS);
    coordinates.addAll(moreArtifacts);
    List<Path> classPath = new ArrayList<>(List.of(target().resolve("classes")));
    classPath.addAll(artifacts.classPath(coordinates));
    List<String> selectors =
        Stream.of(classes)
            .map(name -> "--select-class=dev.touchpaper.conformance.probes." + name)
            .toList();
    return new Suite("probes-" + spark, Framework.JUNIT, classPath, jvmFlags, selectors);
  }
}
