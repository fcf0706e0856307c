package dev.touchpaper.daemon.worker;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The evidence, in one test plan, that loading the project apart from its libraries mattered. */
final class LoaderTrouble {
  /**
   * The JVM names the loaders in these errors: an access or a signature that crosses them, a cast
   * of a class to its namesake, or a cast between the classes of two runs. It goes by the text,
   * because Spark often keeps a task's exception only as part of a message.
   */
  private static final Pattern TWO_LOADERS =
      Pattern.compile(
          """
          java\\.lang\\.(IllegalAccessError|LinkageError): .*ProjectLoader\\s@
          | class\\s(?<name>\\S+)\\scannot\\sbe\\scast\\sto\\sclass\\s\\k<name>\\s.*ProjectLoader\\s@
          | ProjectLoader\\s@(?<run>\\w+);.*ProjectLoader\\s@(?!\\k<run>)
          """,
          Pattern.COMMENTS);

  private final Supplier<List<String>> overlookedSinceLastAsked;

  private String overlooked = "";
  private boolean resourceWasOverlooked;

  LoaderTrouble(Supplier<List<String>> overlookedSinceLastAsked) {
    this.overlookedSinceLastAsked = overlookedSinceLastAsked;
  }

  /**
   * To be asked as each test ends. A library goes on without a resource that it did not find, so
   * later tests suffer too; a class that it did not find fails the test that needed it.
   *
   * @param trace of the test's failure, or empty
   */
  synchronized boolean explains(String trace) {
    boolean overlookedInThisTest = update();
    return !trace.isEmpty()
        && (overlookedInThisTest
            || resourceWasOverlooked
            || (!overlooked.isEmpty() && trace.contains("Could not initialize class"))
            || TWO_LOADERS.matcher(trace).find());
  }

  /** Something of the project's that a library did not find, or empty. */
  synchronized String overlooked() {
    update();
    return overlooked;
  }

  private boolean update() {
    List<String> names = overlookedSinceLastAsked.get();
    for (String name : names) {
      overlooked = name.isEmpty() ? "root folder" : name;
      resourceWasOverlooked |= !name.endsWith(".class");
    }
    return !names.isEmpty();
  }
}
