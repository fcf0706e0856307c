package dev.touchpaper.conformance;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.AfterCall;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String[] SPARK = {"org.apache.spark..", "org.apache.hadoop..", "scala.."};

  /** By the last part of each module's package. */
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          entry("core", List.of()),
          entry("assertions", List.of()),
          entry("engine", List.of("core")),
          entry("sessions", List.of("core")),
          entry("verify", List.of("core")),
          entry("report", List.of("core", "engine")),
          entry("daemon", List.of("core", "engine")),
          entry("runner", List.of("core", "daemon")),
          entry("build", List.of("core", "daemon", "runner")),
          entry("plugins", List.of("core", "daemon", "report")),
          entry("maven", List.of("core", "plugins", "report")),
          entry("kit", List.of("core", "sessions", "assertions")),
          entry("junit", List.of("core", "engine", "kit")),
          entry("cli", List.of("core", "engine", "daemon", "runner", "build", "verify", "report")));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              MAY_USE.keySet().stream().map(ArchitectureTest::packageOf).toArray(String[]::new));

  private static String packageOf(String module) {
    return "dev.touchpaper." + module;
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(CLASSES);
  }

  /** The rest runs before Spark is loaded, and must not load it. */
  @Test
  void inTheEngineOnlyHooksAndTheirHelpersKnowSpark() {
    noClasses()
        .that()
        .resideInAPackage("dev.touchpaper.engine..")
        .and()
        .resideOutsideOfPackages(
            "..shortcuts..",
            "..context..",
            "..recording..",
            "..variations..",
            "..engine.reflect..",
            "..engine.serial..",
            "..engine.warm..",
            "..engine.reset..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(SPARK)
        .check(CLASSES);
  }

  /** Each can be switched off, or stand aside, alone. */
  @Test
  void shortcutsDoNotKnowEachOther() {
    slices()
        .matching("dev.touchpaper.engine.shortcuts.(*)")
        .should()
        .notDependOnEachOther()
        .check(CLASSES);
  }

  /** They may be in Spark's class loader, where the weaver and its library are not. */
  @Test
  void shortcutsDoNotKnowHowTheyAreInstalled() {
    forbid("..engine.shortcuts..", "..engine.weave..", "..engine.agent..", "..engine.start..");
    noClasses()
        .that()
        .resideInAPackage("..engine.shortcuts..")
        .and()
        .resideOutsideOfPackage("..scalalambdas..") // It has no hooks, and runs beside the weaver.
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.touchpaper.shaded..")
        .check(CLASSES);
  }

  @Test
  void hooksCanBeCalledFromSparksClasses() {
    for (Class<? extends Annotation> kind :
        List.of(Before.class, Instead.class, After.class, AfterCall.class, Redirect.class)) {
      methods()
          .that()
          .areAnnotatedWith(kind)
          .should()
          .bePublic()
          .andShould()
          .beStatic()
          .andShould()
          .beDeclaredInClassesThat()
          .arePublic()
          .check(CLASSES);
    }
  }

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    for (String module : MAY_USE.keySet()) {
      forbid(
          packageOf(module) + "..",
          MAY_USE.keySet().stream()
              .filter(other -> !other.equals(module) && !MAY_USE.get(module).contains(other))
              .map(other -> packageOf(other) + "..")
              .toArray(String[]::new));
    }
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.touchpaper.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theKitUsesOnlyTheEnginesPublicApi() {
    forbid("dev.touchpaper.junit..", "dev.touchpaper.engine.*..");
  }

  @Test
  void sparkIsKnownOnlyToTheEngineAndTheKit() {
    onlyTheseKnow(
        SPARK,
        "..engine..",
        "..assertions..",
        "..sessions..",
        "..touchpaper.kit..",
        "..touchpaper.junit..",
        "..daemon.fork..",
        "..daemon.scalatest..");
  }

  /** The command's own JVM has neither. */
  @Test
  void onlyAWorkerKnowsJUnitAndOnlyExtensionsKnowMaven() {
    onlyTheseKnow(
        new String[] {"org.junit.."},
        "..daemon.worker..",
        "..daemon.fork..",
        "..daemon.scalatest..",
        "..touchpaper.junit..");
    onlyTheseKnow(
        new String[] {"org.apache.maven.execution..", "org.apache.maven.project.."},
        "..build.extension..",
        "..touchpaper.maven..");
  }

  /** Everything else is given its settings, and so can be tested in any JVM. */
  @Test
  void theCommandsPartsReadNoGlobalSettings() {
    noClasses()
        .that()
        .resideInAnyPackage("..runner..", "..touchpaper.build..", "..verify..", "..daemon.pool..")
        .should()
        .callMethodWhere(target(name("ofThisJvm")))
        .check(CLASSES);
  }

  private static void onlyTheseKnow(String[] library, String... parts) {
    noClasses()
        .that()
        .resideOutsideOfPackages(parts)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library)
        .check(CLASSES);
  }
}
