package dev.touchpaper.core.settings;

import java.util.EnumSet;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The engine's shortcuts. Each removes one cost, lives in the package of its name under {@code
 * shortcuts}, and can be switched off with {@link Option#DISABLE}.
 */
public enum Shortcut {
  RESULT_CACHE("Reuses the rows of a query that has run on the same data before."),
  TASK_COPY("Copies tasks and results between threads without Java serialization."),
  COMPILE_ONCE("Keeps compiled generated code across sessions and runs."),
  MEMORY_SHUFFLE("Keeps small shuffle files in memory."),
  MEMORY_PAGES("Reuses memory pages instead of clearing new ones."),
  LOCAL_FILES("Sets and reads file permissions without starting processes."),
  CLOSURE_SCAN("Scans the class of a closure once, not for every job."),
  HADOOP_CONF("Parses and compresses Hadoop's settings once."),
  SOURCE_TEXT("Tidies generated source in one pass."),
  SCALA_REFLECTION("Derives the encoder of a Scala type once."),
  BOOKKEEPING("Puts off work for log lines and counters until they are read."),
  CURRENT_ORIGIN("Finds Catalyst's current origin without a native call at every node."),
  PLAN_WALKS("Searches an operator's expressions once, not at every later step of a DataFrame."),
  PLAN_STRINGS(
      "Renders an adaptive plan's text when it is final, not at each step that nobody reads."),
  ROW_ENCODERS("Builds and resolves the encoder of a schema's rows once."),
  TASK_SETTINGS("Makes a task's view of the SQL settings once, not each time that it is read."),
  CASE_TABLE("Builds Spark 4's table of title cases without a million idle lookups."),
  GENERATE_ONCE("Generates the code of a projection or a predicate once, not in every task."),
  SCALA_LAMBDAS("Makes the instances of Scala's lambdas without a native call."),
  CONTEXT_RELEASE("Lets go of a stopped context, which Spark would keep in memory."),
  COVERAGE_SCOPE("Keeps JaCoCo from instrumenting Spark, Scala and other public libraries."),
  PYTHON_WORKERS("Forks Python workers from a process that has imported PySpark already."),
  PYTHON_ROWS("Reads the rows of a Python list without a Python worker."),
  PYTHON_CALLS(
      "Looks each Java name up once from Python, and stops a context without waiting on a poll."),
  FAST_START("Restarts the JVM with a CDS archive and flags that suit short runs.");

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // The count is the JVM's, like the shortcut itself.
  private final AtomicLong runs = new AtomicLong();

  Shortcut(String description) {
    this.description = description;
  }

  public String id() {
    return Ids.of(this);
  }

  public String description() {
    return description;
  }

  /** How often this shortcut has saved work in this JVM. */
  public long runs() {
    return runs.get();
  }

  /** Called by the shortcut each time that it saves work. */
  public void ran() {
    runs.incrementAndGet();
  }

  static EnumSet<Shortcut> named(String ids) {
    if (ids.equals("all")) {
      return EnumSet.allOf(Shortcut.class);
    }
    EnumSet<Shortcut> named = EnumSet.noneOf(Shortcut.class);
    for (String id : ids.split(",", -1)) {
      if (!id.isBlank()) {
        named.add(Ids.find("shortcut", values(), id.strip()));
      }
    }
    return named;
  }
}
