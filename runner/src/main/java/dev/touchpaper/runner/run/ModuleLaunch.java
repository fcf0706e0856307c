package dev.touchpaper.runner.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.project.TestModule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What one module's tests run with, and so which workers can run them. */
public final class ModuleLaunch {
  private static final Pattern FORK_NUMBER =
      Pattern.compile("\\$\\{surefire\\.(fork|thread)Number}");

  /** A worker's first wait on a queue has the JDK read these, before it is sent any property. */
  private static final String COMMON_POOL_PROPERTIES = "java.util.concurrent.ForkJoinPool.common.";

  /** Libraries read such files once in a JVM. */
  private static final Pattern SETTINGS_FILE =
      Pattern.compile(
          "[^/]*\\.(properties|xml|conf|ya?ml)|log4j2?(-test)?\\.\\w+|(META-INF/services|mockito-extensions)/.*");

  /** Those that are looked up afresh for each session. */
  private static final Pattern SERVICES_OF_A_RUN =
      Pattern.compile(
          "META-INF/services/(org\\.junit\\..*|.*\\.(DataSourceRegister|SparkSessionExtensionsProvider))");

  /** Those that libraries may have read before anything was recorded. */
  private static final Pattern LIBRARY_VARIABLE =
      Pattern.compile("(SPARK|PYSPARK|HADOOP|HIVE|TOUCHPAPER|JAVA|JDK|_JAVA|LC)_.*|LANG|TZ");

  private final TestModule module;
  private final Path project;
  private final Profile profile;
  private final Map<String, String> environment = WorkerSpec.inheritedEnvironment();
  private final List<Path> folders;
  private final List<Path> jars;

  /** A digest of the files of settings. */
  private final String settings;

  private final String digest;
  private final Optional<String> warmObstacle;

  public ModuleLaunch(TestModule module, Path project, Settings options) throws IOException {
    this.profile = options.profile().orElse(Profile.EXACT);
    this.module = module;
    this.project = project;
    environment.putAll(options.environment());
    environment.putAll(module.environment());
    environment.put("PWD", module.directory().toString()); // Surefire forks through a shell.
    folders = module.folders();
    jars = module.classPath().stream().filter(entry -> !folders.contains(entry)).toList();

    Key files = new Key();
    Set<String> packages = new TreeSet<>();
    Optional<String> service = Optional.empty();
    for (Path folder : folders) {
      for (Path file : Folders.filesUnder(folder)) {
        String name = Folders.resourceName(folder, file);
        if (name.endsWith(".class")) {
          packages.add(name.substring(0, name.lastIndexOf('/') + 1));
        } else if (SETTINGS_FILE.matcher(name).matches()) {
          files.add(name).add(withoutComments(file));
          if (name.startsWith("META-INF/") && !SERVICES_OF_A_RUN.matcher(name).matches()) {
            service = Optional.of("a library would keep the classes that " + name + " names");
          }
        }
      }
    }
    settings = files.add(module.systemProperties()).toString();
    warmObstacle = module.reuseJvms() ? service : Optional.of("Surefire has reuseForks=false");

    Map<String, String> libraryVariables = new TreeMap<>(environment);
    libraryVariables.keySet().removeIf(name -> !LIBRARY_VARIABLE.matcher(name).matches());
    // A class in a new package may take the place of a library's.
    digest =
        new Key()
            .add(module)
            .add(Stamps.of(jars))
            .add(Stamps.of(module.javaHome().resolve("lib/modules")))
            .add(settings)
            .add(packages)
            .add(libraryVariables)
            .toString();
  }

  /** A build that writes a properties file puts the time in a comment. */
  private static String withoutComments(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    return file.toString().endsWith(".properties") ? text.replaceFirst("\\A(#.*\\R)+", "") : text;
  }

  public TestModule module() {
    return module;
  }

  /** Changes with anything that a test may depend on and that is not recorded as it runs. */
  public String digest() {
    return digest;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Why its workers cannot be kept, if they cannot. */
  public Optional<String> warmObstacle() {
    return warmObstacle;
  }

  /**
   * How to start a worker for a kind of worker.
   *
   * @param slot counted from 1, as Surefire's forks are
   * @param record whether to find out what each class uses
   */
  public WorkerSpec worker(Job.WorkerKind workerKind, int slot, boolean record) {
    List<String> flags = new ArrayList<>(List.of(AgentEnvironment.agentFlag()));
    if (record) {
      flags.add("-javaagent:" + WorkerSpec.daemonJar());
      flags.add(LaunchProperty.BRIEF_AGENT.flag(WorkerSpec.daemonJar()));
    }
    if (workerKind.endToEnd() || profile == Profile.E2E) {
      flags.add("-XX:MaxRAMPercentage=50"); // An -Xmx of the project's beats it.
      flags.add("-XX:+TieredCompilation"); // Large jobs need C2.
    }
    if (workerKind.warm()) {
      flags.addAll(WorkerSpec.WARM_FLAGS);
      flags.add(LaunchProperty.PROJECT.flag(project.resolve(module.name())));
    }
    module.jvmFlags().forEach(flag -> flags.add(forSlot(flag, slot)));
    module.systemProperties().entrySet().stream()
        .filter(property -> property.getKey().startsWith(COMMON_POOL_PROPERTIES))
        .forEach(property -> flags.add("-D" + property.getKey() + "=" + property.getValue()));
    Map<String, String> variables = new TreeMap<>(environment);
    variables.replaceAll((name, value) -> forSlot(value, slot));
    String name = project.resolve(module.name()) + (workerKind.endToEnd() ? ", end to end" : "");
    return new WorkerSpec(
        FORK_NUMBER.matcher(module.toString()).find() ? name + ", fork " + slot : name,
        module.javaHome(),
        List.of(),
        flags,
        workerKind.warm() ? jars.stream().filter(jar -> !isKit(jar)).toList() : module.classPath(),
        Path.of(forSlot(module.directory().toString(), slot)),
        variables,
        settings + folders,
        workerKind.warm());
  }

  Message.Begin begin(Job.WorkerKind workerKind, int slot) {
    Map<String, String> properties = new TreeMap<>(module.systemProperties());
    properties.replaceAll((name, value) -> forSlot(value, slot));
    return new Message.Begin(
        module.classPath().stream().map(Path::toString).toList(),
        module.classPath().stream()
            .filter(entry -> workerKind.warm() && (folders.contains(entry) || isKit(entry)))
            .map(entry -> folders.contains(entry) ? entry + File.separator : entry.toString())
            .toList(),
        properties,
        module.junitParameters(),
        project.toString());
  }

  private static boolean isKit(Path jar) {
    return String.valueOf(jar.getFileName()).startsWith("touchpaper-junit");
  }

  private static String forSlot(String text, int slot) {
    return FORK_NUMBER.matcher(text).replaceAll(String.valueOf(slot));
  }
}
