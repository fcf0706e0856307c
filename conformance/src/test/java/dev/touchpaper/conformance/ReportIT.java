package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The wasteful example, and a copy of it that takes the report's advice, on one worker. */
class ReportIT {
  /** The parts of report.json that are checked here. */
  record Report(List<Finding> findings, List<Row> tests, List<String> problems) {}

  record Finding(String kind, String line, String problem) {}

  record Row(String suite, String name, boolean isTest, long tasks, long rows, long contexts) {}

  /**
   * @param culprit text on the line that the finding must name
   * @param test the one whose work must drop, or empty for the whole class
   * @param edits pairs of text and its replacement
   */
  record Fix(
      String kind,
      String suite,
      String culprit,
      String test,
      ToLongFunction<Row> work,
      List<String> edits) {
    @Override
    public String toString() {
      return kind + " at " + culprit;
    }
  }

  static final List<Fix> FIXES =
      List.of(
          new Fix(
              "repeated-plan",
              "RevenueTest",
              "assertEquals(0, revenue",
              "ranksShops",
              Row::rows,
              List.of("sales(500_000))", "sales(500_000)).persist()")),
          new Fix(
              "show-or-count",
              "RevenueTest",
              ".show()",
              "listsEveryShop",
              Row::tasks,
              List.of("revenue.show();", "")),
          new Fix(
              "show-or-count",
              "RevenueTest",
              "large.count()",
              "findsLargeSales",
              Row::tasks,
              List.of("System.out.println(\"Large sales: \" + large.count());", "")),
          new Fix(
              "unread-persist",
              "RevenueTest",
              ".persist()",
              "leavesOutShopsWithNoLargeSale",
              Row::tasks,
              List.of("sales(40)).persist()", "sales(40))")),
          new Fix(
              "empty-partitions",
              "RevenueTest",
              "(scattered)",
              "addsUpAcrossPartitions",
              Row::tasks,
              List.of("repartition(200)", "repartition(2)")),
          new Fix(
              "large-unit-test",
              "RevenueTest",
              "20_000_000",
              "hasOneRowForEachShop",
              Row::rows,
              List.of("20_000_000", "50")),
          new Fix(
              "rebuilt-fixture",
              "ExportTest",
              ".write()",
              "",
              Row::tasks,
              List.of("@BeforeEach", "@BeforeAll")),
          new Fix(
              "context-restart",
              "TimeZoneTest",
              "getOrCreate()",
              "",
              Row::contexts,
              List.of(
                  "spark().stop();",
                  "",
                  "builder().config(\"spark.sql.session.timeZone\", zone).getOrCreate();",
                  "spark().newSession(); session.conf().set(\"spark.sql.session.timeZone\", zone);")));

  private static final Path EXAMPLE = BENCH.checkout().resolve("examples/wasteful/src");
  private static final Path CASES = BENCH.checkout().resolve("conformance/src/test/report");

  @TempDir static Path scratch;

  private static SampleProject project;
  private static String classPath;
  private static String printed;
  private static String written;
  private static Report report;

  @BeforeAll
  static void runEverySuite() throws Exception {
    project = new SampleProject(BENCH.checkout(), scratch);
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    project.copy(CASES, "src");
    project.copy(EXAMPLE.resolve("test/resources"), "classes");
    for (String sources : List.of("main", "test")) {
      project.copy(EXAMPLE.resolve(sources + "/java/com/example/wasteful"), "src/wasteful");
    }
    writeMendedCopy();
    List<String> frameworks =
        List.of("junit:junit:4.13.2", "org.scalatest:scalatest-funsuite_2.13:3.2.19");
    List<Path> entries =
        new ArrayList<>(BENCH.probes(SparkLine.NEWEST, frameworks, List.of()).classPath());
    entries.set(0, project.folder().resolve("classes")); // In place of the probes.
    classPath = entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
    List<String> javac =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", entries.get(0).toString()));
    Folders.filesUnder(project.folder().resolve("src")).forEach(file -> javac.add(file.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, javac.toArray(String[]::new)))
        .isZero();

    printed = runOnWarmWorker("*Test");
    report = readReport();
    StringBuilder everything = new StringBuilder();
    for (Path file : Folders.filesUnder(folder())) {
      everything.append(Files.readString(file));
    }
    written = everything.toString();
  }

  @AfterAll
  static void stopWorker() throws IOException {
    project.close();
  }

  @ParameterizedTest
  @FieldSource("FIXES")
  void namesTheLineAndItsFixEndsTheFindingAndCutsTheWork(Fix fix) throws IOException {
    assertThat(findingsIn(fix.suite()))
        .contains(fix.kind() + " " + lineWith("wasteful/" + fix.suite(), fix.culprit()));
    assertThat(findingsIn("Mended" + fix.suite())).isEmpty();
    assertThat(work(fix, "mended.Mended")).isLessThan(work(fix, "wasteful."));
  }

  @Test
  void findsWhatIsMarkedInTheOtherCasesAndNothingElse() throws IOException {
    List<String> source = project.read("src/CasesTest.java").lines().toList();
    List<String> marked = new ArrayList<>();
    for (int i = 0; i < source.size(); i++) {
      String[] codeAndKind = source.get(i).split("// finds ", 2);
      if (codeAndKind.length == 2) {
        marked.add(codeAndKind[1] + " CasesTest.java:" + (i + 1));
      }
    }

    assertThat(findingsIn("CasesTest")).containsExactlyInAnyOrderElementsOf(marked);
    assertThat(report.findings()).hasSize(FIXES.size() + marked.size());
    assertThat(report.problems()).isEmpty();
  }

  @Test
  void namesTheSettingThatForcedARestart() {
    assertThat(report.findings())
        .extracting(Finding::problem)
        .contains("The Spark context is started again, to change spark.sql.session.timeZone.");
  }

  @Test
  void printsASummary() {
    assertThat(printed)
        .containsPattern("\\d+ tests on 1 worker: start-up .* s, planning ")
        .contains("Report: " + folder().resolve("report.html"));
  }

  @Test
  void keepsNoRowsAndNoValuesOfSettings() {
    assertThat(written).contains("hasPrivateRows").doesNotContain("confidential", "Asia/Tokyo");
  }

  @Test
  void aWarmWorkersNextReportHasOnlyThatRun() throws Exception {
    assertThat(runOnWarmWorker("RevenueTest#listsEveryShop")).contains("on 1 warm worker");

    assertThat(testsIn(readReport()))
        .containsExactly("com.example.wasteful.RevenueTest listsEveryShop");
    assertThat(readReport().findings()).extracting(Finding::kind).containsExactly("show-or-count");
  }

  @Test
  void recordsJUnit4AndScalaTestUnderRunAsOneReport() throws Exception {
    String java = JavaLauncher.executable();
    String script =
        "\"$0\" -cp \"$1\" org.junit.runner.JUnitCore cases.JUnit4Cases;"
            + " \"$0\" -cp \"$1\" org.scalatest.tools.Runner -oW -s cases.ScalaTestCases";

    output(
        1,
        project.touchpaper(
            "run", "--report", folder().toString(), "--", "sh", "-c", script, java, classPath));

    assertThat(testsIn(readReport()))
        .containsExactlyInAnyOrder(
            "cases.JUnit4Cases passes",
            "cases.JUnit4Cases fails",
            "cases.ScalaTestCases passes",
            "cases.ScalaTestCases fails");
  }

  /** Its files have other names, so that its findings could be told from the example's. */
  private static void writeMendedCopy() throws IOException {
    for (Path original : Folders.filesUnder(project.folder().resolve("src/wasteful"))) {
      String name = original.getFileName().toString();
      project.write(
          "src/mended/" + (name.endsWith("Test.java") ? "Mended" : "") + name,
          Files.readString(original)
              .replace("example.wasteful", "example.mended")
              .replaceAll("class (\\w+Test) ", "class Mended$1 "));
    }
    // Rows of its own, or either suite could read what the other has persisted.
    project.edit("src/mended/SparkTestBase.java", "range(count)", "range(10, count + 10)");
    for (Fix fix : FIXES) {
      for (int i = 0; i < fix.edits().size(); i += 2) {
        project.edit(
            "src/mended/Mended" + fix.suite() + ".java",
            fix.edits().get(i),
            fix.edits().get(i + 1));
      }
    }
  }

  private static String runOnWarmWorker(String tests) throws Exception {
    return output(
        0,
        project.test(
            "--class-path=" + classPath,
            "--jvm=-XX:TieredStopAtLevel=1",
            "--workers=1",
            "--test=" + tests,
            "--report=" + folder()));
  }

  private static Path folder() {
    return scratch.resolve("the report");
  }

  private static Report readReport() throws IOException {
    return new Gson().fromJson(Files.readString(folder().resolve("report.json")), Report.class);
  }

  private static List<String> findingsIn(String suite) {
    return report.findings().stream()
        .filter(finding -> finding.line().startsWith(suite + ".java:"))
        .map(finding -> finding.kind() + " " + finding.line())
        .toList();
  }

  private static Stream<String> testsIn(Report read) {
    return read.tests().stream().filter(Row::isTest).map(row -> row.suite() + " " + row.name());
  }

  private static long work(Fix fix, String prefix) {
    return report.tests().stream()
        .filter(row -> row.suite().equals("com.example." + prefix + fix.suite()))
        .filter(row -> fix.test().isEmpty() || row.name().equals(fix.test()))
        .mapToLong(fix.work())
        .reduce(Long::sum)
        .orElseThrow();
  }

  private static String lineWith(String file, String text) throws IOException {
    long before =
        project
            .read("src/" + file + ".java")
            .lines()
            .takeWhile(line -> !line.contains(text))
            .count();
    return Path.of(file).getFileName() + ".java:" + (before + 1);
  }
}
