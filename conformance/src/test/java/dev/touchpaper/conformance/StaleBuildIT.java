package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.JUPITER;
import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.plugin;
import static dev.touchpaper.conformance.Samples.test;
import static dev.touchpaper.harness.Artifacts.dependency;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the runner keeps of Maven's answer: never a stale build, and never a secret. */
class StaleBuildIT {
  private static final String PRINTS_VALUE =
      """
      @Test void prints() throws Exception {
        var resource = getClass().getResourceAsStream("/value.txt");
        System.out.println("sees " + System.getProperty("value") + " "
            + (resource == null ? "nothing" : new String(resource.readAllBytes())));
      }\
      """;

  @TempDir Path scratch;

  /** The output of each run, by a text that it should have. */
  private final Map<String, String> outputs = new LinkedHashMap<>();

  private void expect(String text, SampleProject project, String... arguments) throws Exception {
    outputs.put(text, project.test(arguments).readOutput());
  }

  private void assertExpectations() {
    assertSoftly(softly -> outputs.forEach((text, run) -> softly.assertThat(run).contains(text)));
  }

  private SampleProject printing(String value, String dependencies) throws IOException {
    String settings =
        "<systemPropertyVariables><value>" + value + "</value></systemPropertyVariables>";
    SampleProject project =
        Samples.project(scratch, JUPITER + dependencies, plugin("maven-surefire-plugin", settings));
    test(project, "OneTest", PRINTS_VALUE);
    return project;
  }

  @Test
  void followsSettingsProfilesAndVariables() throws Exception {
    try (SampleProject project = printing("${colour}-${shape}-${SIZE}", "")) {
      project.edit(
          "pom.xml",
          "<build>",
          """
          <profiles><profile><id>round</id>
            <activation><file><exists>${basedir}/../round</exists></file></activation>
            <properties><shape>round</shape></properties>
          </profile></profiles><build>\
          """);
      project.edit(
          "pom.xml", "<maven.compiler.release>", "<shape>flat</shape><maven.compiler.release>");
      project.environment().put("SIZE", "big");
      output(0, project.test()); // With the user's own settings, which may be needed to download.

      project.write(
          "../settings.xml",
          """
          <settings><profiles><profile><id>own</id><properties><colour>red</colour></properties></profile></profiles>
          <activeProfiles><activeProfile>own</activeProfile></activeProfiles></settings>\
          """);
      String[] arguments =
          Stream.of(
                  "-o",
                  "-Daether.enhancedLocalRepository.trackingFilename=none",
                  "-s",
                  "../settings.xml")
              .map(each -> "--maven=" + each)
              .toArray(String[]::new);
      expect("sees red-flat-big", project, arguments);
      assertThat(output(0, project.test(arguments))).doesNotContain("Maven");
      project.edit("../settings.xml", "red", "blue");
      expect("sees blue-flat-big", project, arguments);
      project.write("../round", "");
      expect("sees blue-round-big", project, arguments);
      project.environment().put("SIZE", "small");
      expect("sees blue-round-small", project, arguments);
      assertExpectations();
    }
  }

  @Test
  void followsWhatOnlyMavenCanBuildOutsideTheProject() throws Exception {
    try (SampleProject project =
        Samples.project(
            scratch, JUPITER, plugin("maven-compiler-plugin", "<implicit>none</implicit>"))) {
      project.edit(
          "pom.xml",
          "<build>",
          """
          <build><sourceDirectory>../shared</sourceDirectory>
          <resources><resource><directory>filtered</directory><filtering>true</filtering></resource></resources>\
          """);
      project.write("filtered/value.txt", "${env.SHADE}");
      project.write(
          "../shared/Shared.java",
          "package sample; class Shared { static String name = \"one\"; }");
      test(
          project, "OneTest", PRINTS_VALUE.replace("System.getProperty(\"value\")", "Shared.name"));
      project.environment().put("SHADE", "dark");
      expect("sees one dark", project);
      assertThat(output(0, project.test())).doesNotContain("Maven");
      project.edit("../shared/Shared.java", "one", "two");
      expect("sees two dark", project);
      project.environment().put("SHADE", "light");
      expect("sees two light", project);
      assertExpectations();
    }
  }

  @Test
  void aRunOfAllTheTestsRepeatsTheBuildsChecks() throws Exception {
    String enforcer =
        """
        <plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.8.0</version>
          <executions><execution><goals><goal>enforce</goal></goals></execution></executions>
          <configuration><rules><requireFilesDontExist>
            <files><file>${basedir}/banned</file></files>
          </requireFilesDontExist></rules></configuration>
        </plugin>\
        """;
    try (SampleProject project = Samples.project(scratch, JUPITER, enforcer)) {
      test(project, "OneTest", "@Test void passes() {}");
      output(0, project.test());
      assertThat(output(0, project.test())).doesNotContain("Maven");
      project.write("banned", "");
      assertThat(output(0, project.test("--changed"))).doesNotContain("Maven");
      assertThat(output(2, project.test())).contains("banned");
    }
  }

  @Test
  void followsSnapshots() throws Exception {
    Path local = Files.createDirectory(scratch.resolve("local"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("snapshots")).toList()) {
        Files.createSymbolicLink(local.resolve(group.getFileName()), group);
      }
    }
    String repository = "--maven=-Dmaven.repo.local=" + local;
    try (SampleProject project = printing("it", dependency("snapshots:outer:1-SNAPSHOT"))) {
      publish(local, "outer", "SNAPSHOT", "", "other.txt", "");
      publish(local, "inner", "SNAPSHOT", "", "value.txt", "installed");
      expect("sees it nothing", project, repository);
      publish(
          local, "outer", "SNAPSHOT", dependency("snapshots:inner:1-SNAPSHOT"), "other.txt", "");
      expect("sees it installed", project, repository);

      Path remote = scratch.resolve("remote");
      project.edit("pom.xml", "outer", "deployed");
      project.edit(
          "pom.xml",
          "<build>",
          """
          <repositories><repository><id>own</id><url>%s</url>
            <snapshots><updatePolicy>always</updatePolicy></snapshots>
          </repository></repositories><build>\
          """
              .formatted(remote.toUri()));
      // A mirror of every repository in the user's settings would hide this one.
      project.write("../settings.xml", "<settings/>");
      for (int build = 1; build <= 2; build++) {
        Path folder =
            publish(
                remote, "deployed", "20200101.000000-" + build, "", "value.txt", "build " + build);
        Files.writeString(
            folder.resolve("maven-metadata.xml"),
            """
            <metadata><versioning><lastUpdated>2020010100000%1$d</lastUpdated>
              <snapshot><timestamp>20200101.000000</timestamp><buildNumber>%1$d</buildNumber></snapshot>
            </versioning></metadata>\
            """
                .formatted(build));
        expect(
            "sees it build " + build,
            project,
            repository,
            "--maven=--settings=../settings.xml",
            "--maven=-o",
            "--maven=-Daether.offline.protocols=file",
            "--maven=-Daether.enhancedLocalRepository.trackingFilename=none");
      }
      assertExpectations();
    }
  }

  /** Puts a POM and a jar of one file in a repository, and returns their folder. */
  private static Path publish(
      Path repository, String name, String build, String dependencies, String file, String text)
      throws IOException {
    Path folder = Files.createDirectories(repository.resolve("snapshots/" + name + "/1-SNAPSHOT"));
    Files.writeString(
        folder.resolve(name + "-1-" + build + ".pom"),
        """
        <project><modelVersion>4.0.0</modelVersion><groupId>snapshots</groupId>
        <artifactId>%s</artifactId><version>1-SNAPSHOT</version><dependencies>%s</dependencies></project>\
        """
            .formatted(name, dependencies));
    Path jar = folder.resolve(name + "-1-" + build + ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(file));
      zip.write(text.getBytes(UTF_8));
    }
    return folder;
  }

  @Test
  void keepsNoSecretAndRemovesThoseOfEarlierVersions() throws Exception {
    try (SampleProject project = printing("${env.TOKEN}", "")) {
      project.edit(
          "pom.xml",
          "<systemPropertyVariables>",
          "<argLine>-Dkey=${env.TOKEN}</argLine><systemPropertyVariables>");
      project.environment().put("TOKEN", "hunter2-token");
      test(
          project,
          "OneTest",
          """
          @Test void hasThem() throws Exception {
            assertEquals(System.getenv("TOKEN"), System.getProperty("value"));
            assertEquals(System.getenv("TOKEN"), System.getProperty("key"));
            assertTrue(System.getProperty("db.password").endsWith("2-password"));
            Files.writeString(Path.of("target/scratch"), System.getProperty("dev.touchpaper.worker.folder"));
          }\
          """);
      project.write("../cache/touchpaper-1/projects/another/maven-goals", "hunter2-old");
      String password = "--maven=-Ddb.password=hunter2-password";
      assertThat(output(0, project.test(password))).doesNotContain("hunter2");
      assertThat(output(0, project.test(password))).doesNotContain("hunter2", "Maven");

      Path worker = Path.of(project.read("target/scratch")).getParent();
      List<Path> leaks = new ArrayList<>();
      for (Path folder : List.of(scratch, worker)) {
        for (Path file : Folders.filesUnder(folder)) {
          if (Files.isRegularFile(file) && Files.readString(file, ISO_8859_1).contains("hunter2")) {
            leaks.add(file);
          }
        }
      }
      assertThat(leaks).isEmpty();

      project.edit("pom.xml", "-Dkey=", "'-Dkey=");
      assertThat(output(2, project.test())).contains("argLine").doesNotContain("hunter2");
    }
  }
}
