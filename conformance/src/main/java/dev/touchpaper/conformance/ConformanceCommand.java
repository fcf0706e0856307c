package dev.touchpaper.conformance;

import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code conformance/run} command. */
@Command(
    name = "conformance/run",
    mixinStandardHelpOptions = true,
    description = "Runs suites with the engine off and on, and lists every difference.")
public final class ConformanceCommand implements Callable<Integer> {
  @Option(names = "--checkout", hidden = true, required = true)
  Path checkout = Path.of("");

  @Option(
      names = "--spark",
      split = ",",
      paramLabel = "LINE",
      description = "From: ${COMPLETION-CANDIDATES}. By default, the newest.")
  List<SparkLine> lines = List.of(SparkLine.NEWEST);

  @Option(names = "--self-check", description = "Have each shortcut compare its work with Spark's.")
  boolean selfCheck;

  @Option(
      names = "--plain",
      paramLabel = "DIR",
      description = "The output of an earlier run of this one proof on plain Spark, to use again.")
  @Nullable Path earlierPlainRun;

  @Option(
      names = "--twice",
      description = "Run the engine's side again, on the cache that it left.")
  boolean twice;

  @Parameters(arity = "1..*", paramLabel = "PROOF", description = "From: ${COMPLETION-CANDIDATES}.")
  List<Proof> proofs = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new ConformanceCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Workbench bench = new Workbench(checkout);
    boolean clean = true;
    for (Proof proof : proofs) {
      for (SparkLine line : lines) {
        clean &= prove(bench, proof, line);
      }
    }
    return clean ? 0 : 1;
  }

  private boolean prove(Workbench bench, Proof proof, SparkLine line)
      throws IOException, InterruptedException {
    if (List.of(Proof.FAULTS, Proof.PYTEST_FAULTS, Proof.CYCLES).contains(proof)) {
      System.out.println(proof);
      try (SampleProject example =
          new SampleProject(
              bench.checkout(), Files.createTempDirectory(bench.target(), "example"))) {
        if (proof == Proof.PYTEST_FAULTS) {
          example.copy(bench.checkout().resolve("examples/pyspark"), "");
          return SeededFaults.proveUnderPytest(example, bench.checkout().resolve(".venv/bin"));
        }
        example.copy(bench.checkout().resolve("examples/orders"), "");
        return proof == Proof.FAULTS ? SeededFaults.prove(example) : EditCycles.prove(example);
      }
    }
    Suite suite = proof.suite(bench, line);
    Launch withEngine =
        bench.withEngine(bench.target().resolve("cache"), "--self-check=" + selfCheck);
    if (!proof.isOurOwn()) {
      // Some of Spark's tests start a cluster, which the engine does not bind to loopback.
      withEngine = new Launch(withEngine.wrapper(), List.of(), Launch.stock().environment());
    }
    Path scratch = bench.target().resolve("runs");
    System.out.println(proof + " (" + suite.name() + ")");
    SuiteRun plain = null;
    if (proof.needsStock()) {
      plain =
          earlierPlainRun == null
              ? Comparison.run(suite, Launch.stock(), scratch, "plain Spark")
              : SuiteRun.read(earlierPlainRun);
      print("plain Spark", plain);
    }
    boolean clean = true;
    for (int run = 0; run < (twice ? 2 : 1); run++) {
      SuiteRun engine = Comparison.run(suite, withEngine, scratch, "the engine");
      List<String> differences =
          plain == null ? List.of() : new Comparison(plain, engine).differences();
      print("the engine", engine);
      System.out.println("  " + Comparison.closingLine(engine.execution()));
      System.out.println("  " + differences.size() + " differences");
      differences.forEach(difference -> System.out.println("    " + difference));
      clean &= differences.isEmpty() && !(proof.isOurOwn() && engine.count(Verdict.FAILED) > 0);
    }
    return clean;
  }

  private static void print(String label, SuiteRun run) {
    System.out.printf(
        "  %s: %d passed, %d failed, %d skipped in %d s; output in %s%n",
        label,
        run.count(Verdict.PASSED),
        run.count(Verdict.FAILED),
        run.count(Verdict.SKIPPED),
        run.execution().usage().wall().toSeconds(),
        run.execution().stdout().getParent());
  }
}
