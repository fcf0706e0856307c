package dev.touchpaper.runner.maven.extension;

import java.io.File;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.Parameter;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The parameters of a goal that Maven has configured and is about to run. */
final class Parameters {
  private final MojoExecutionEvent event;
  private final List<Parameter> declared;

  Parameters(MojoExecutionEvent event) {
    this.event = event;
    this.declared =
        Objects.requireNonNullElse(
            event.getExecution().getMojoDescriptor().getParameters(), List.of());
  }

  /** Those that are plain data. */
  Map<String, Object> values() {
    Map<String, Object> values = new HashMap<>();
    for (Parameter parameter : declared) {
      try {
        Object value = plain(field(parameter.getName()).get(event.getMojo()));
        if (value != null) {
          values.put(parameter.getName(), value);
        }
      } catch (ReflectiveOperationException ignored) {
        // It has a setter and no field, as none that the runner reads does.
      }
    }
    return values;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Resource resource) {
      return Map.of(
          "directory", resource.getDirectory(),
          "targetPath", Objects.toString(resource.getTargetPath(), ""),
          "filtering", String.valueOf(resource.isFiltering()),
          "includes", List.copyOf(resource.getIncludes()),
          "excludes", List.copyOf(resource.getExcludes()));
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, String> texts = new HashMap<>();
      map.forEach(
          (key, each) -> texts.put(key.toString(), plain(each) instanceof String text ? text : ""));
      return texts;
    }
    Object many = value instanceof Object[] array ? Arrays.asList(array) : value;
    if (many instanceof Collection<?> all) {
      return all.stream().map(Parameters::plain).filter(Objects::nonNull).toList();
    }
    boolean simple =
        value instanceof String
            || value instanceof File
            || value instanceof Boolean
            || value instanceof Number;
    return simple ? String.valueOf(value) : null;
  }

  /** Those that the POM gives, or that take their value from a property that is set. */
  Set<String> configured() {
    MojoExecution execution = event.getExecution();
    Plugin plugin = execution.getPlugin();
    PluginExecution inPom = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    Object configuration = inPom == null ? plugin.getConfiguration() : inPom.getConfiguration();
    Set<String> configured = new HashSet<>();
    for (Parameter parameter : declared) {
      String expression = Objects.toString(parameter.getExpression(), "");
      String property = expression.replaceAll("^\\$\\{|}$", "");
      boolean inXml =
          configuration instanceof Xpp3Dom xml
              && (xml.getChild(parameter.getName()) != null
                  || (parameter.getAlias() != null && xml.getChild(parameter.getAlias()) != null));
      if (inXml
          || event.getProject().getProperties().containsKey(property)
          || event.getSession().getUserProperties().containsKey(property)) {
        configured.add(parameter.getName());
      }
    }
    return configured;
  }

  void set(String name, Object value) throws ReflectiveOperationException {
    field(name).set(event.getMojo(), value);
  }

  /** What a method of the goal's, that takes nothing, returns. */
  Object call(String name) throws ReflectiveOperationException {
    Method method = member(name, Class::getDeclaredMethods);
    return Objects.requireNonNullElse(plain(method.invoke(event.getMojo())), List.of());
  }

  private Field field(String name) throws ReflectiveOperationException {
    return member(name, Class::getDeclaredFields);
  }

  private <T extends AccessibleObject & Member> T member(
      String name, Function<Class<?>, T[]> members) throws ReflectiveOperationException {
    for (Class<?> type = event.getMojo().getClass(); type != null; type = type.getSuperclass()) {
      for (T member : members.apply(type)) {
        if (member.getName().equals(name)) {
          member.setAccessible(true);
          return member;
        }
      }
    }
    throw new ReflectiveOperationException("it has no " + name);
  }
}
