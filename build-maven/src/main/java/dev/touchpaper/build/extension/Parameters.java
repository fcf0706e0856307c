package dev.touchpaper.build.extension;

import dev.touchpaper.build.maven.MojoRun;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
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

  /** The values of some parameters, one after another. */
  List<String> texts(String... names) {
    return Stream.of(names).flatMap(name -> textsOf(value(name)).stream()).toList();
  }

  /** A map's keys and values take turns. */
  static List<String> textsOf(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .flatMap(
              each -> Stream.of(each.getKey().toString(), Objects.toString(each.getValue(), "")))
          .toList();
    }
    Stream<?> parts =
        value instanceof Object[] array
            ? Stream.of(array)
            : value instanceof Collection<?> all ? all.stream() : Stream.ofNullable(value);
    return parts.filter(Objects::nonNull).map(Object::toString).toList();
  }

  List<MojoRun.Resource> resources() {
    List<?> resources = value("resources") instanceof List<?> all ? all : List.of();
    return resources.stream()
        .map(Resource.class::cast)
        .map(each ->
            new MojoRun.Resource(
                each.getDirectory(),
                Objects.toString(each.getTargetPath(), ""),
                each.isFiltering(),
                textsOf(each.getIncludes()),
                textsOf(each.getExcludes())))
        .toList();
  }

  private @Nullable Object value(String name) {
    try {
      return field(name).get(event.getMojo());
    } catch (ReflectiveOperationException notInThisVersion) {
      return null;
    }
  }

  /** What the POM gives. */
  @Nullable Xpp3Dom configuration() {
    MojoExecution execution = event.getExecution();
    Plugin plugin = execution.getPlugin();
    PluginExecution inPom = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    return (Xpp3Dom) (inPom == null ? plugin.getConfiguration() : inPom.getConfiguration());
  }

  /** The names of the elements that the POM gives a parameter. */
  List<String> elementsIn(String name) {
    Xpp3Dom xml = configuration();
    Xpp3Dom parameter = xml == null ? null : xml.getChild(name);
    return parameter == null
        ? List.of()
        : Stream.of(parameter.getChildren()).map(Xpp3Dom::getName).toList();
  }

  /** Those that the POM gives, or that take their value from a property that is set. */
  List<String> configured() {
    Xpp3Dom xml = configuration();
    List<String> configured = new ArrayList<>();
    for (Parameter parameter : declared) {
      String expression = Objects.toString(parameter.getExpression(), "");
      String property = expression.replaceAll("^\\$\\{|}$", "");
      boolean inXml =
          xml != null
              && (xml.getChild(parameter.getName()) != null
                  || (parameter.getAlias() != null && xml.getChild(parameter.getAlias()) != null));
      if (inXml
          || event.getProject().getProperties().containsKey(property)
          || event.getSession().getUserProperties().containsKey(property)
          || event.getSession().getSystemProperties().containsKey(property)) {
        configured.add(parameter.getName());
      }
    }
    return configured;
  }

  void set(String name, Object value) throws ReflectiveOperationException {
    field(name).set(event.getMojo(), value);
  }

  /** What a method of the goal's, that takes nothing, returns. */
  List<String> call(String name) throws ReflectiveOperationException {
    Method method = member(name, Class::getDeclaredMethods);
    return textsOf(method.invoke(event.getMojo()));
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
