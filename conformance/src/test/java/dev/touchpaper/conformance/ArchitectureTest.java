package dev.touchpaper.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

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
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "dev.touchpaper.engine",
              "dev.touchpaper.verify",
              "dev.touchpaper.report",
              "dev.touchpaper.runner",
              "dev.touchpaper.maven",
              "dev.touchpaper.cli",
              "dev.touchpaper.assertions",
              "dev.touchpaper.sessions",
              "dev.touchpaper.junit");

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
  void theAssertionsNeedNeitherTheEngineNorJUnit() {
    forbid(
        "dev.touchpaper.assertions..",
        "dev.touchpaper.engine..",
        "dev.touchpaper.junit..",
        "org.junit..");
  }

  @Test
  void theKitUsesOnlyTheEnginesPublicApi() {
    forbid("dev.touchpaper.junit..", "dev.touchpaper.engine.*..");
    forbid("dev.touchpaper.sessions..", "dev.touchpaper.engine.*..", "org.junit..");
  }

  @Test
  void theCommandAndItsPartsDoNotKnowSpark() {
    forbid("dev.touchpaper.runner..", SPARK);
    forbid("dev.touchpaper.maven..", SPARK);
    forbid("dev.touchpaper.cli..", SPARK);
    forbid("dev.touchpaper.verify..", SPARK);
    forbid("dev.touchpaper.report..", SPARK);
  }

  /** The command's own JVM has neither. */
  @Test
  void onlyAWorkerKnowsJUnitAndOnlyTheExtensionKnowsMaven() {
    Map.of("..runner.worker..", "org.junit..", "..runner.maven.extension..", "org.apache.maven..")
        .forEach((part, library) ->
            noClasses()
                .that()
                .resideInAPackage("dev.touchpaper.runner..")
                .and()
                .resideOutsideOfPackage(part)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES));
  }

  @Test
  void modulesHaveNoCycles() {
    slices().matching("dev.touchpaper.(*)..").should().beFreeOfCycles().check(CLASSES);
  }
}
