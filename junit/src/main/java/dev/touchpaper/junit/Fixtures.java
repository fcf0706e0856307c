package dev.touchpaper.junit;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.kit.Scope;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Finds the builders of fixtures, and calls them with what they take. */
final class Fixtures {
  private final Scope scope;
  private final Set<Method> building = new LinkedHashSet<>();

  Fixtures(Scope scope) {
    this.scope = scope;
  }

  /** Looks in each class in turn, and in those that it lists. */
  Dataset<?> get(String name, List<Class<?>> classes) {
    Method builder = find(name, classes);
    return scope.fixture(builder, () -> build(builder));
  }

  private Dataset<?> build(Method builder) {
    if (!building.add(builder)) {
      throw new ParameterResolutionException(
          "Fixtures depend on each other: %s -> %s."
              .formatted(
                  building.stream().map(Method::getName).collect(joining(" -> ")),
                  builder.getName()));
    }
    try {
      Object[] arguments = Stream.of(builder.getParameters()).map(this::argument).toArray();
      return (Dataset<?>) ReflectionSupport.invokeMethod(builder, null, arguments);
    } finally {
      building.remove(builder);
    }
  }

  private Object argument(Parameter parameter) {
    Fixture fixture = parameter.getAnnotation(Fixture.class);
    if (fixture != null) {
      return get(fixture.value(), List.of(parameter.getDeclaringExecutable().getDeclaringClass()));
    } else if (parameter.getType() == SparkSession.class) {
      return scope.session();
    }
    throw new ParameterResolutionException(
        parameter.getDeclaringExecutable() + " may take only a SparkSession and other fixtures.");
  }

  private static Method find(String name, List<Class<?>> classes) {
    List<Method> builders =
        classes.stream()
            .flatMap(Fixtures::withSources)
            .flatMap(Fixtures::buildersIn)
            .distinct()
            .toList();
    List<Method> named = builders.stream().filter(method -> method.getName().equals(name)).toList();
    if (named.size() > 1) {
      throw new ParameterResolutionException(
          "The fixture '%s' is ambiguous: %s.".formatted(name, named));
    } else if (named.isEmpty()) {
      throw new ParameterResolutionException(
          ("There is no fixture '%s', only %s. Add a static method of that name that returns a"
                  + " Dataset, or list its class in @FixturesFrom.")
              .formatted(name, builders.stream().map(Method::getName).sorted().toList()));
    }
    return named.get(0);
  }

  private static Stream<Class<?>> withSources(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        AnnotationSupport.findAnnotation(type, FixturesFrom.class).stream()
            .flatMap(sources -> Stream.of(sources.value())));
  }

  private static Stream<Method> buildersIn(Class<?> type) {
    return ReflectionSupport.findMethods(
        type,
        method ->
            Modifier.isStatic(method.getModifiers()) && method.getReturnType() == Dataset.class,
        HierarchyTraversalMode.BOTTOM_UP)
        .stream();
  }
}
