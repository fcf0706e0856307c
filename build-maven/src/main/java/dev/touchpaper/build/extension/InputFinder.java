package dev.touchpaper.build.extension;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.build.maven.MojoRun;
import dev.touchpaper.build.maven.Recording;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ActivationFile;
import org.apache.maven.model.Profile;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.project.MavenProject;

/** Finds what Maven's plan for a build depends on, before any goal has changed it. */
final class InputFinder {
  /** Maven looks in the environment for any property that it lacks, with the prefix or without. */
  private static final Pattern VARIABLE = Pattern.compile("(?:\\$\\{(?=\\w+})|\\benv\\.)(\\w+)");

  private final MavenSession session;
  private final MovingVersions movingVersions;
  private final Set<String> files = new TreeSet<>();
  private final Set<String> variables =
      new TreeSet<>(List.of("JAVA_HOME", "JAVA_TOOL_OPTIONS", "MAVEN_ARGS", "MAVEN_OPTS", "PATH"));
  private final Set<String> present = new TreeSet<>();
  private final Set<String> absent = new TreeSet<>();

  InputFinder(MavenSession session) throws IOException {
    this.session = session;
    this.movingVersions = new MovingVersions(session);
    addSettings(session.getRequest());
    addVariables(session.getUserProperties().toString());
    for (MavenProject module : session.getAllProjects()) {
      session.getRequest().getProfiles().forEach(profile -> addActivation(profile, module));
      for (MavenProject each = module; each != null; each = each.getParent()) {
        if (each.getFile() != null) {
          files.add(each.getFile().getPath());
        }
        // A parent from a repository has no file.
        StringWriter pom = new StringWriter();
        new MavenXpp3Writer().write(pom, each.getOriginalModel());
        addVariables(pom.toString());
        each.getOriginalModel().getProfiles().forEach(profile -> addActivation(profile, module));
      }
    }
  }

  private void addSettings(MavenExecutionRequest request) throws IOException {
    List<File> settings = new ArrayList<>();
    Stream.of(request.getUserSettingsFile(), request.getGlobalSettingsFile())
        .filter(Objects::nonNull)
        .forEach(settings::add);
    for (String name :
        List.of(
            "maven.config", "jvm.config", "extensions.xml", "wrapper/maven-wrapper.properties")) {
      settings.add(new File(request.getMultiModuleProjectDirectory(), ".mvn/" + name));
    }
    settings.add(new File(System.getProperty("user.home"), ".mavenrc"));
    settings.add(new File("/etc/mavenrc"));
    settings.add(new File(System.getProperty("java.home"), "release"));
    for (File file : settings) {
      files.add(file.getAbsolutePath());
      if (file.isFile()) {
        addVariables(Files.readString(file.toPath(), ISO_8859_1));
      }
    }
  }

  private void addVariables(String text) {
    VARIABLE.matcher(text).results().forEach(name -> variables.add(name.group(1)));
  }

  private void addActivation(Profile profile, MavenProject module) {
    ActivationFile file =
        profile.getActivation() == null ? null : profile.getActivation().getFile();
    if (file == null) {
      return;
    }
    for (String name :
        Stream.of(file.getExists(), file.getMissing()).filter(Objects::nonNull).toList()) {
      Path path = module.getBasedir().toPath().resolve(Expressions.expand(name, module, session));
      (Files.exists(path) ? present : absent).add(path.toString());
    }
  }

  /** Maven resolves a module's dependencies only as its goals need them. */
  void addDependenciesOf(MavenProject module) {
    movingVersions.add(module);
  }

  Recording recordingOf(List<MojoRun> runs) {
    return new Recording(
        runs,
        new Recording.Inputs(List.copyOf(files), movingVersions.folders(), List.copyOf(variables)),
        List.copyOf(present),
        List.copyOf(absent),
        movingVersions.nextUpdate());
  }
}
