package dev.touchpaper.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Reads what a test's annotations ask for. */
final class Declarations {
  private Declarations() {}

  /** The test's class and those that it is nested in, innermost first. */
  static List<Class<?>> classesOf(ExtensionContext context) {
    return Stream.iterate(Optional.of(context), Optional::isPresent, c -> c.get().getParent())
        .<Class<?>>flatMap(c -> c.get().getTestClass().stream())
        .distinct()
        .toList();
  }

  static boolean usesSpark(ExtensionContext context) {
    return has(context, SparkTest.class) || has(context, SparkEndToEndTest.class);
  }

  static boolean isEndToEnd(ExtensionContext context) {
    boolean endToEnd = has(context, SparkEndToEndTest.class);
    if (endToEnd && has(context, SparkTest.class)) {
      throw new ExtensionConfigurationException(
          context.getRequiredTestClass().getName()
              + " is in both tiers. Use either @SparkTest or @SparkEndToEndTest on a class, its"
              + " superclasses and the classes around it.");
    }
    return endToEnd;
  }

  /** The settings of this method or class alone, with those that the class inherits. */
  static Map<String, String> settingsOf(ExtensionContext context) {
    Deque<AnnotatedElement> elements = new ArrayDeque<>();
    if (context.getTestMethod().isPresent()) {
      elements.push(context.getRequiredTestMethod());
    } else {
      for (Class<?> c = context.getRequiredTestClass(); c != null; c = c.getSuperclass()) {
        elements.push(c);
      }
    }
    Map<String, String> settings = new LinkedHashMap<>();
    for (AnnotatedElement element : elements) {
      AnnotationSupport.findAnnotation(element, SparkSettings.class).stream()
          .flatMap(annotation -> Stream.of(annotation.value()))
          .forEach(setting -> add(setting, element, settings));
    }
    return settings;
  }

  private static void add(String setting, AnnotatedElement owner, Map<String, String> settings) {
    String[] parts = setting.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank()) {
      throw new ExtensionConfigurationException(
          "@SparkSettings on %s takes key=value, not '%s'.".formatted(owner, setting));
    }
    settings.put(parts[0].strip(), parts[1].strip());
  }

  private static boolean has(ExtensionContext context, Class<? extends Annotation> annotation) {
    return classesOf(context).stream().anyMatch(c -> AnnotationSupport.isAnnotated(c, annotation));
  }
}
