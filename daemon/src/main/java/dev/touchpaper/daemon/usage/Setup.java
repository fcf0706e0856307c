package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.JarChecksum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A digest of all that a test may depend on and that is not recorded as it runs. It is the same for
 * another checkout on a like machine.
 */
public final class Setup {
  /** Those that libraries may have read before anything was recorded. */
  private static final Pattern LIBRARY_VARIABLE =
      Pattern.compile(
          "(SPARK|PYSPARK|HADOOP|HIVE|TOUCHPAPER|JAVA|JDK|_JAVA|LC)_.*|PYTHON.*|LANG|TZ");

  private static final String INERT_OPTION = "(cache|cache.size|report|verbose|changed)";

  /** Properties and variables that only say where things are, or what to print. */
  private static final Pattern INERT_NAME =
      Pattern.compile(
          "(?i)touchpaper[._]"
              + INERT_OPTION
              + "|dev\\.touchpaper\\..*|TOUCHPAPER_(WORKER|STANDBY)|JAVA_(HOME|MAIN_CLASS).*");

  private static final Pattern INERT_ARGUMENT = Pattern.compile("[=,]" + INERT_OPTION + "=[^,]*");
  private static final Pattern FOLDER_OF_A_JAR =
      Pattern.compile("(?<![^\\s:;,=\\[])[/~][^\\s:;,=]*/(?=[^\\s:;,=/]+\\.jar)");

  private final Path project;
  private final Key key = new Key();

  public Setup(Path project, Path javaHome, Map<String, String> environment) throws IOException {
    this.project = project;
    key.addContent(javaHome.resolve("release"));
    // A local Spark has a partition for each core.
    key.add(Runtime.getRuntime().availableProcessors());
    Path zone = Path.of("/etc/localtime");
    if (Files.isRegularFile(zone)) {
      key.addContent(zone);
    }
    Map<String, String> variables = new TreeMap<>(environment);
    variables.keySet().removeIf(LIBRARY_VARIABLE.asMatchPredicate().negate());
    addSettings(variables);
  }

  /** The text, without the paths that differ between checkouts. */
  public static String portable(String text, Path project) {
    return text.replace(project.toString(), "~project")
        .replace(System.getProperty("user.home"), "~");
  }

  public void add(Object text) {
    key.add(FOLDER_OF_A_JAR.matcher(portable(text.toString(), project)).replaceAll(""));
  }

  /** Properties or variables. */
  public void addSettings(Map<String, String> settings) {
    Map<String, String> kept = new TreeMap<>(settings);
    kept.keySet().removeIf(INERT_NAME.asMatchPredicate());
    add(kept);
  }

  public void addFlags(List<String> jvmFlags) {
    for (String flag : jvmFlags) {
      if (flag.startsWith("-D")) {
        String[] property = (flag.substring(2) + "=").split("=", 2);
        addSettings(Map.of(property[0], property[1]));
      } else {
        add(
            flag.contains("touchpaper-engine")
                ? INERT_ARGUMENT.matcher(flag).replaceAll("")
                : flag);
      }
    }
  }

  /** The jars by content, and what libraries take from the folders once in a JVM. */
  public void addClassPath(List<Path> classPath, ClassFolders folders) throws IOException {
    for (Path entry : classPath) {
      add(Files.isRegularFile(entry) ? JarChecksum.of(entry) : entry);
    }
    // A class in a new package may take the place of a library's.
    key.add(folders.settings()).add(folders.packages());
  }

  /** To be called once. */
  public String digest() {
    return key.toString();
  }
}
