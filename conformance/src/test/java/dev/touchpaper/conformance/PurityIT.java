package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.engine.shortcuts.resultcache.Purity;
import dev.touchpaper.harness.SparkLine;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A class that is on no list is never reused, so this guards the speed on a new Spark. */
class PurityIT {
  private static final String CATALYST = "org.apache.spark.sql.catalyst.";

  @ParameterizedTest
  @EnumSource(names = {"SPARK_4_0", "SPARK_4_1", "SPARK_4_2"})
  @Tag(Checkout.LONG)
  void onTheLinesInBetweenToo(SparkLine spark) throws Exception {
    everyBuiltInExpressionAndOperatorIsClassed(spark);
  }

  @ParameterizedTest
  @EnumSource(names = {"SPARK_3_5", "SPARK_4_3"})
  void everyBuiltInExpressionAndOperatorIsClassed(SparkLine spark) throws Exception {
    List<Path> jars = BENCH.artifacts().classPath(List.of(spark.coordinates("spark-sql")));
    List<URL> urls = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
      if (String.valueOf(jar.getFileName()).matches("spark-(sql|catalyst)_.*")) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.matches("org/apache/spark/sql/(?!.*\\$anonfun\\$).*\\.class"))
              .forEach(name -> names.add(name.replaceAll("\\.class$", "").replace('/', '.')));
        }
      }
    }
    List<String> builtIn = new ArrayList<>();
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      Class<?> expression = loader.loadClass(CATALYST + "expressions.Expression");
      Class<?> operator = loader.loadClass(CATALYST + "plans.logical.LogicalPlan");
      Class<?> command = loader.loadClass(CATALYST + "plans.logical.Command");
      for (String name : names) {
        try {
          Class<?> type = loader.loadClass(name);
          if ((expression.isAssignableFrom(type) || operator.isAssignableFrom(type))
              && !command.isAssignableFrom(type)
              && !Modifier.isAbstract(type.getModifiers())) {
            builtIn.add(name);
          }
        } catch (NoClassDefFoundError ignored) {
          // It extends a class of an optional library, and so is not one of Catalyst's.
        }
      }
    }
    assertThat(builtIn).hasSizeGreaterThan(500);
    assertThat(builtIn).filteredOn(name -> Purity.of(name).isEmpty()).isEmpty();
  }
}
