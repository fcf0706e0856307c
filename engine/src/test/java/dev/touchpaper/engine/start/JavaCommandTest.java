package dev.touchpaper.engine.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.engine.support.Handover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
  @Test
  void argumentsWithSpacesAndEmptyOnesSurvive() throws Exception {
    JavaCommand command =
        JavaCommand.parse(
            List.of("-cp", "Main", "Main", "a b", "", "-jar", "Main"),
            "Main a b  -jar Main",
            List.of());

    assertThat(command.options()).containsExactly("-cp", "Main");
    assertThat(command.mainClass()).isEqualTo("Main");
    assertThat(command.arguments()).containsExactly("a b", "", "-jar", "Main");
  }

  @Test
  void aProgramIsFoundInAnArgumentFileAsSbtWritesIt(@TempDir Path folder) throws Exception {
    Path file =
        Files.write(
            folder.resolve("sbt-args"),
            List.of("\"-Da=x\\\\n y\"", "\"-classpath\"", "\"a.jar\"", "\"Main\"", "\"40 1\""));

    JavaCommand command = JavaCommand.parse(List.of("-ea", "@" + file), "Main 40 1", List.of());

    assertThat(command.options()).containsExactly("-ea");
    assertThat(command.filedOptions()).containsExactly("-Da=x\\n y", "-classpath", "a.jar");
    assertThat(command.mainClass()).isEqualTo("Main");
    assertThat(command.arguments()).containsExactly("40 1");
  }

  @Test
  void aProgramInAnyOtherArgumentFileIsNotGuessedAt(@TempDir Path folder) throws IOException {
    for (String first : List.of("-ea -esa", "\"-ea\" \"-esa\"", "\"-Da=\\t\"", "# Main", "\"")) {
      Path file = Files.write(folder.resolve("all"), List.of(first, "\"Main\"", "\"x\""));

      assertThatThrownBy(() -> JavaCommand.parse(List.of("@" + file), "Main x", List.of()))
          .hasMessageContaining("cannot be read");
    }
    assertThatThrownBy(() -> JavaCommand.parse(List.of("@missing"), "Main x", List.of()))
        .hasMessageContaining("cannot be read");
  }

  @Test
  void aDebuggerCannotBeStartedTwice() {
    assertThatThrownBy(
            () -> JavaCommand.parse(List.of("Main"), "Main", List.of("-agentlib:jdwp=server=y")))
        .hasMessageContaining("-agentlib");
  }

  @Test
  void aJarIsNotTakenForAClassWhenItsFlagIsInAFile(@TempDir Path folder) throws IOException {
    List<String> typed = List.of("@" + Files.writeString(folder.resolve("f"), "-jar"), "app.jar");

    assertThatThrownBy(() -> JavaCommand.parse(typed, "app.jar", List.of()))
        .hasMessageContaining("cannot be read");
  }

  @Test
  void theFlagsOfARestartedJvmAreNotAddedTo() {
    List<String> flags = List.of(Handover.JAR.flag("another.jar"));

    assertThatThrownBy(() -> JavaCommand.parse(List.of("Main"), "Main", flags))
        .hasMessageContaining(Handover.PROPERTY_PREFIX);
  }

  @Test
  void onlyJarsThatOutlastABuildAreLibraries(@TempDir Path folder) throws IOException {
    List<Path> entries =
        new ArrayList<>(List.of(Files.createDirectories(folder.resolve("target/classes"))));
    for (String jar : List.of("spark.jar", "app-1-SNAPSHOT.jar", "target/app.jar")) {
      entries.add(folder.resolve(jar));
      new JarOutputStream(Files.newOutputStream(folder.resolve(jar)), new Manifest()).close();
    }
    entries.add(folder.resolve("missing.jar"));
    entries.add(Files.writeString(folder.resolve("native.so"), "no jar"));

    ClassPath classPath = ClassPath.parse(JavaLauncher.classPath(entries));

    assertThat(classPath.libraries()).containsExactly(entries.get(1));
    assertThat(classPath.project()).containsExactly(entries.get(0), entries.get(2), entries.get(3));
  }
}
