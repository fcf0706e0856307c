package dev.touchpaper.runner.run;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.daemon.RecorderAgent;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.usage.ClassFolders;
import dev.touchpaper.daemon.usage.Setup;
import dev.touchpaper.runner.plan.Job;
import dev.touchpaper.runner.project.TestModule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What one module's tests run with, and so which workers can run them. */
public final class ModuleLaunch {
  private static final Pattern FORK_NUMBER =
      Pattern.compile("\\$\\{surefire\\.(fork|thread)Number}");

  /** A worker's first wait on a queue has the JDK read these, before it is sent any property. */
  private static final String COMMON_POOL_PROPERTIES = "java.util.concurrent.ForkJoinPool.common.";

  /** Those that are looked up afresh for each session. */
  private static final Pattern SERVICES_OF_A_RUN =
      Pattern.compile(
          "META-INF/services/(org\\.junit\\..*|.*\\.(DataSourceRegister|SparkSessionExtensionsProvider))");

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
    environment.remove(Option.CHANGED.environmentVariable()); // It would need other workers.
    environment.putAll(module.environment());
    environment.put("PWD", module.directory().toString()); // Surefire forks through a shell.
    folders = module.folders();
    jars = module.classPath().stream().filter(entry -> !folders.contains(entry)).toList();

    ClassFolders found = ClassFolders.read(folders);
    settings = new Key().add(found.settings()).add(module.systemProperties()).toString();
    Optional<String> service =
        found.settings().keySet().stream()
            .filter(
                name -> name.startsWith("META-INF/") && !SERVICES_OF_A_RUN.matcher(name).matches())
            .findFirst()
            .map(name -> "a library would keep the classes that " + name + " names");
    warmObstacle = module.reuseJvms() ? service : Optional.of("Surefire has reuseForks=false");

    Setup setup = new Setup(project, module.javaHome(), environment);
    setup.add(
        List.of(
            module.directory(),
            module.tags(),
            module.excludedTags(),
            module.reuseJvms(),
            module.rules()));
    setup.addFlags(module.jvmFlags());
    setup.addSettings(module.systemProperties());
    setup.addSettings(module.environment());
    setup.addSettings(module.junitParameters());
    setup.addClassPath(module.classPath(), found);
    digest = setup.digest();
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
      flags.addAll(RecorderAgent.flags());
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
    return String.valueOf(jar.getFileName()).matches("touchpaper-(kit|junit|scalatest).*");
  }

  private static String forSlot(String text, int slot) {
    return FORK_NUMBER.matcher(text).replaceAll(String.valueOf(slot));
  }
}
