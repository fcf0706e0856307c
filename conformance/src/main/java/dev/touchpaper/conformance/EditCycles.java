package dev.touchpaper.conformance;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Edits the example and runs a test, over and over, on one worker that must not grow or go stale.
 */
final class EditCycles {
  private static final int CYCLES = 200;
  private static final int STRETCH = 40;
  private static final String SALES = "src/main/java/com/example/orders/Sales.java";
  private static final Pattern STATUS =
      Pattern.compile("(\\d+): idle, (\\d+) runs, (\\d+) MB of heap, (\\d+) MB of classes, for /");

  private record Holdings(int runs, int heapMb, int classesMb) {}

  private EditCycles() {}

  static boolean prove(SampleProject example) throws IOException, InterruptedException {
    String original = example.read(SALES);
    List<Holdings> holdings = new ArrayList<>();
    for (int cycle = 1; cycle <= CYCLES; cycle++) {
      // The edit is in a UDF, and every other one breaks the test.
      boolean broken = cycle % 2 == 0;
      String mask = "\"***" + "!".repeat(cycle) + "\".substring(0, " + (broken ? 4 : 3) + ")";
      example.write(SALES, original.replace("\"***\"", mask));
      Execution run = example.test("--test", "SalesTest#masks*");
      if (run.exitCode() != (broken ? 1 : 0)) {
        throw run.failure("Cycle " + cycle + " has the wrong verdict");
      }
      if (cycle % STRETCH == 0) {
        holdings.add(holdings(example));
        System.out.println("  " + holdings.get(holdings.size() - 1));
      }
    }
    Holdings settled = holdings.get(1);
    Holdings last = holdings.get(holdings.size() - 1);
    return last.runs() == CYCLES
        && last.heapMb() < settled.heapMb() + 20
        && last.classesMb() < settled.classesMb() + 10;
  }

  /** A worker collects its garbage after every twentieth run. */
  private static Holdings holdings(SampleProject example) throws IOException, InterruptedException {
    Thread.sleep(3000);
    Execution status = example.touchpaper("status");
    Matcher worker = STATUS.matcher(Files.readString(status.stdout()));
    if (!worker.find()) {
      throw status.failure("The worker has gone");
    }
    return new Holdings(
        Integer.parseInt(worker.group(2)),
        Integer.parseInt(worker.group(3)),
        Integer.parseInt(worker.group(4)));
  }
}
