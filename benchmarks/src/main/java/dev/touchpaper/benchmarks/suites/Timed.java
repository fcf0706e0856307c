package dev.touchpaper.benchmarks.suites;

import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Prints each test's time under its display name. The report adds up those of one name. */
public final class Timed implements BeforeTestExecutionCallback, AfterTestExecutionCallback {
  public static final String PREFIX = "took ";

  private long start;

  @Override
  public void beforeTestExecution(ExtensionContext test) {
    start = System.nanoTime();
  }

  @Override
  public void afterTestExecution(ExtensionContext test) {
    System.out.println(
        PREFIX
            + (System.nanoTime() - start)
            + " "
            + test.getDisplayName().replaceFirst(" #\\d+$", ""));
  }
}
