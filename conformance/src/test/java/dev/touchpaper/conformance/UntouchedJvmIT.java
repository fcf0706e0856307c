package dev.touchpaper.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.LateSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Many classes of the JDK read their settings once, as they are initialized. A build may give those
 * settings as late as {@code main}, so the engine must leave such classes alone until then.
 */
class UntouchedJvmIT {
  /** Java 25 takes its locale from the properties that the JVM started with. */
  static final List<String> SETTINGS_THAT_HELD =
      Runtime.version().feature() == 17
          ? List.of("Kathmandu", "language: tr", "IPv6: false", "parallelism: 37", "security: held")
          : List.of("Kathmandu", "IPv6: false", "parallelism: 37", "security: held");

  /** A class without an initializer has "(no method)" after its name. */
  private static final Pattern INITIALIZED = Pattern.compile("Initializing '([^']+)' \\(0x");

  /** Before adding to it, check in the JDK's source that the class keeps no setting of a user's. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          String.join(
              "|",
              "java/lang/(?!System\\$Logger|ProcessImpl|management).*",
              "java/io/(?!File\\$Temp|Object).*",
              "java/net/(SocketPermission|URLConnection).*",
              "java/nio/(?!channels|file/TempFileHelper).*",
              "java/(math/BigInteger|security/MessageDigest)",
              "java/time/(Clock|Duration|Instant|Local(Date|Time|DateTime)|temporal/Chrono\\w+)",
              "java/util/(Abstract|Collections|Enum|HexFormat|Identity|Immutable).*",
              "java/util/(Random|Spliterators|String|Tree).*",
              "java/util/concurrent/(?!ForkJoin|CompletableFuture).*",
              "java/util/(function|jar|regex|stream|zip)/.*",
              "jdk/internal/(?!event|logger).*",
              "sun/(instrument|invoke|misc|reflect|nio/cs|nio/fs|net/www)/.*",
              "sun/security/provider/(ByteArrayAccess|DigestBase|SHA2).*",
              "sun/security/util/(SecurityConstants|SignatureFileVerifier)"));

  /**
   * On Java 25, any reading of the environment initializes ProcessImpl, and Locale takes its
   * default from the properties that the JVM started with.
   */
  private static final Pattern ALLOWED_AFTER_JAVA_17 =
      Pattern.compile(
          "java/lang/ProcessImpl.*|java/security/AccessController|java/util/(BitSet|Locale|Optional)"
              + "|sun/security/util/Debug|sun/util/locale/BaseLocale");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dtouchpaper.verbose=false",
        "-Dtouchpaper.disable=fast-start",
        "-Dtouchpaper.report=report",
        "-XX:DumpLoadedClassList=rules-out-the-restart"
      })
  void aSettingThatComesAsLateAsMainHolds(String flag) throws Exception {
    AgentJvm jvm = new AgentJvm(folder);
    Path log = folder.resolve("initialized");
    List<String> line =
        jvm.line(
            List.of(flag, "-Xlog:class+init:file=" + log + "::filecount=0"), LateSettings.class);
    String plain = jvm.run(AgentJvm.plain(line));
    assertThat(plain).contains(SETTINGS_THAT_HELD);
    Set<String> anyway = initializedBeforeMain(log);

    for (String cache : List.of("an empty cache", "a filled cache")) {
      assertThat(jvm.run(line)).as(cache).isEqualTo(plain);
      assertThat(initializedBeforeMain(log))
          .as(cache)
          .filteredOn(name -> !anyway.contains(name) && !isAllowed(name))
          .isEmpty();
    }
  }

  private static boolean isAllowed(String name) {
    return ALLOWED.matcher(name).matches()
        || (Runtime.version().feature() > 17 && ALLOWED_AFTER_JAVA_17.matcher(name).matches());
  }

  private static Set<String> initializedBeforeMain(Path log) throws Exception {
    String text = Files.readString(log);
    String main = "Initializing '" + LateSettings.class.getName().replace('.', '/');
    Set<String> names = new TreeSet<>();
    for (Matcher each = INITIALIZED.matcher(text).region(0, text.indexOf(main)); each.find(); ) {
      names.add(each.group(1));
    }
    names.removeIf(name -> name.startsWith("dev/touchpaper/"));
    return names;
  }
}
