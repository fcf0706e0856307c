package dev.touchpaper.daemon.usage;

import java.util.Optional;
import java.util.regex.Pattern;

/** Tells what Spark and its libraries do to run at all from what is done for a test. */
final class Caller {
  /** These only pass a call on. */
  private static final Pattern GO_BETWEEN =
      Pattern.compile(
          "(java|jdk|sun|com\\.sun|scala|io\\.netty|dev\\.touchpaper\\.daemon\\.usage)\\..*");

  private static final Pattern ASKS_ABOUT_THE_MACHINE =
      Pattern.compile("org\\.apache\\.(hadoop|spark\\.(util|executor|network))\\..*");

  /** Surefire asks whether Maven is alive, and the fork server's workers report what they use. */
  private static final Pattern STARTS_ITS_OWN_HELPER =
      Pattern.compile("org\\.apache\\.maven\\.surefire\\..*|dev\\.touchpaper\\..*\\.ForkServer");

  /** The build's channel to its fork, and Spark's to Python. */
  private static final String CARRIES_THE_TESTS =
      "org\\.gradle|org\\.apache\\.maven\\.surefire|py4j|dev\\.touchpaper\\.engine"
          + "|org\\.apache\\.spark\\.(security|api\\.python|sql\\.(api|execution)\\.python)";

  /**
   * The variables that these look for are in the digest of a run's setup. Protobuf's only shapes
   * its debugging text, and from Spark 4.3 every JVM loads that class to read Spark's settings.
   */
  private static final Pattern READS_ITS_OWN_VARIABLES =
      Pattern.compile(
          "(org\\.apache\\.(spark|hadoop|logging)|dev\\.touchpaper\\.(core|engine))\\..*"
              + "|org\\.sparkproject\\.protobuf\\.TextFormat");

  /** Spark's ways for a query or a setting to name any variable. */
  private static final Pattern READS_ANY_VARIABLE =
      Pattern.compile(".*\\.(EnvProvider|CallMethodViaReflection)");

  private static final Pattern TALKS_TO_ITSELF =
      Pattern.compile(
          "(org\\.apache\\.spark\\.(network|rpc|ui)|org\\.sparkproject\\.jetty"
              + "|dev\\.touchpaper\\.daemon|"
              + CARRIES_THE_TESTS
              + ")\\..*");

  /** The stack of an event loop has only Netty on it. */
  private static final Pattern SPARKS_EVENT_LOOP =
      Pattern.compile("(rpc|shuffle|files)-(client|server|boss|chunk-fetch-handler)-.*");

  /** Codecs, transports and arithmetic, which read no file of a test's. */
  private static final Pattern HAS_NATIVE_CODE =
      Pattern.compile(
          "(java|jdk|sun|com\\.sun\\.(management|security)|io\\.netty|org\\.xerial\\.snappy|net\\.jpountz"
              + "|com\\.github\\.luben|dev\\.ludovic|org\\.apache\\.(hadoop|commons\\.crypto))\\..*");

  private Caller() {}

  static boolean startsItsOwnProcess() {
    return is(ASKS_ABOUT_THE_MACHINE) || startsItsOwnHelper();
  }

  /** To do so it also goes through the variables, one by one. */
  static boolean startsItsOwnHelper() {
    return is(STARTS_ITS_OWN_HELPER);
  }

  static boolean readsItsOwnVariables() {
    return is(READS_ITS_OWN_VARIABLES) && !is(READS_ANY_VARIABLE);
  }

  static boolean usesItsOwnSocket() {
    return name()
        .map(name -> TALKS_TO_ITSELF.matcher(name).matches())
        .orElseGet(() -> SPARKS_EVENT_LOOP.matcher(Thread.currentThread().getName()).matches());
  }

  /** LZ4 lists the temporary folder for the copies of its native code that other JVMs left. */
  static boolean unpacksNativeCode() {
    return is(HAS_NATIVE_CODE) && !is(ASKS_ABOUT_THE_MACHINE);
  }

  static boolean isKnownToHaveNativeCode(Class<?> type) {
    return HAS_NATIVE_CODE.matcher(type.getName()).matches();
  }

  private static boolean is(Pattern classes) {
    return name().filter(classes.asMatchPredicate()).isPresent();
  }

  private static Optional<String> name() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames
                .map(StackWalker.StackFrame::getClassName)
                .filter(GO_BETWEEN.asMatchPredicate().negate())
                .findFirst());
  }
}
