package dev.touchpaper.junit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Finds the builders of fixtures, runs each once, and keeps what they return. */
final class Fixtures {
  /** What one machine keeps in its own files, a cluster cannot read. */
  private record Key(Method builder, Optional<Cluster> cluster) {}

  private static final Map<Key, StoredDataset> BUILT = new ConcurrentHashMap<>();

  private final Backend backend;
  private final Set<Method> building = new LinkedHashSet<>();

  Fixtures(Backend backend) {
    this.backend = backend;
  }

  /** Looks in each class in turn, and in those that it lists. */
  Dataset<?> get(String name, List<Class<?>> classes) {
    Method builder = find(name, classes);
    Key key = new Key(builder, backend.launch().cluster());
    StoredDataset stored = BUILT.get(key);
    if (stored == null) {
      stored = build(builder);
      BUILT.put(key, stored);
    }
    return stored.open(backend);
  }

  /** Forgets the fixtures whose files are about to be deleted. */
  static void forgetFiles() {
    BUILT.values().removeIf(StoredDataset::isInFiles);
  }

  private StoredDataset build(Method builder) {
    if (!building.add(builder)) {
      throw new ParameterResolutionException(
          "Fixtures depend on each other: %s -> %s."
              .formatted(
                  building.stream().map(Method::getName).collect(joining(" -> ")),
                  builder.getName()));
    }
    Checkpoint before = backend.checkpoint();
    try {
      backend.resetSettings();
      Object[] arguments = Stream.of(builder.getParameters()).map(this::argument).toArray();
      Object dataset = ReflectionSupport.invokeMethod(builder, null, arguments);
      return StoredDataset.of(
          (Dataset<?>) requireNonNull(dataset, () -> builder + " returned null"), backend);
    } finally {
      building.remove(builder);
      before.restore();
    }
  }

  private Object argument(Parameter parameter) {
    Fixture fixture = parameter.getAnnotation(Fixture.class);
    if (fixture != null) {
      return get(fixture.value(), List.of(parameter.getDeclaringExecutable().getDeclaringClass()));
    } else if (parameter.getType() == SparkSession.class) {
      return backend.session();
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
