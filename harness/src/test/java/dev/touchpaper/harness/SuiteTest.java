package dev.touchpaper.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.touchpaper.verify.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteTest {
  @TempDir Path scratch;

  /** Runs a suite whose wrapper, instead of starting the JVM, leaves this report. */
  private SuiteRun reporting(String testCases) throws Exception {
    Launch launch =
        new Launch(
            List.of("sh", "-c", "echo \"$REPORT\" >reports/TEST-a.xml"),
            List.of(),
            Map.of("REPORT", "<testsuite>" + testCases + "</testsuite>"));
    return new Suite("demo", Framework.JUNIT, List.of(), List.of(), List.of())
        .run(launch, scratch, Duration.ofSeconds(60));
  }

  @Test
  void readsEachVerdict() throws Exception {
    SuiteRun run =
        reporting(
            """
            <testcase classname="A" name="passes"><system-out>error</system-out></testcase>
            <testcase classname="A" name="fails"><failure/></testcase>
            <testcase classname="A" name="throws"><error/></testcase>
            <testcase classname="A" name="passes"><skipped/></testcase>
            """);

    assertThat(run.verdicts())
        .containsOnly(
            entry("A#passes", Verdict.PASSED),
            entry("A#fails", Verdict.FAILED),
            entry("A#throws", Verdict.FAILED),
            entry("A#passes (2)", Verdict.SKIPPED));
  }

  @Test
  void namesChangedAndMissingVerdicts() throws Exception {
    String same = "<testcase classname='A' name='same'/>";
    SuiteRun baseline =
        reporting(same + "<testcase classname='A' name='x'/><testcase classname='A' name='y'/>");
    SuiteRun run = reporting(same + "<testcase classname='A' name='x'><failure/></testcase>");

    assertThat(run.differencesFrom(baseline))
        .containsExactly("A#x: FAILED instead of PASSED", "A#y: NOT_RUN instead of PASSED");
  }

  @Test
  void refusesRunWithoutTests() {
    assertThatThrownBy(() -> reporting("")).hasMessageStartingWith("The suite demo ran no tests");
  }
}
