package dev.touchpaper.engine.shortcuts.resultcache;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What an instance of one of Catalyst's case classes holds beside its parameters. Some keep a
 * setting in a {@code val} or a {@code lazy val}, and that setting may have changed since.
 */
final class CapturedState {
  private static final ClassValue<List<AccessibleObject>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected List<AccessibleObject> computeValue(Class<?> type) {
          return membersOf(type);
        }
      };

  private CapturedState() {}

  static List<@Nullable Object> of(Object instance) throws IllegalAccessException {
    List<@Nullable Object> values = new ArrayList<>();
    for (AccessibleObject member : MEMBERS.get(instance.getClass())) {
      try {
        values.add(
            member instanceof Field field
                ? field.get(instance)
                : ((Method) member).invoke(instance));
      } catch (InvocationTargetException meantForOtherOperands) {
        values.add(null);
      }
    }
    return values;
  }

  private static List<AccessibleObject> membersOf(Class<?> type) {
    Set<String> parameters = new HashSet<>();
    for (Constructor<?> constructor : type.getConstructors()) {
      for (Parameter parameter : constructor.getParameters()) {
        parameters.add(parameter.getName());
      }
    }
    List<AccessibleObject> members = new ArrayList<>();
    // The fields of the base classes are caches of what follows from the rest.
    for (Class<?> each = type; !isBase(each); each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())
            || (each == type && parameters.contains(field.getName()))) {
          continue;
        }
        AccessibleObject member = memberFor(field);
        if (member != null) {
          member.setAccessible(true);
          members.add(member);
        }
      }
    }
    return members;
  }

  private static boolean isBase(Class<?> type) {
    return type.isAssignableFrom(Expression.class) || type.isAssignableFrom(LogicalPlan.class);
  }

  /** A lazy value is read by its getter, so that it does not matter who has asked for it before. */
  private static @Nullable AccessibleObject memberFor(Field field) {
    Class<?> type = field.getType();
    boolean couldBeSetting =
        type == boolean.class
            || type == String.class
            || type == scala.Enumeration.Value.class
            || type.isEnum()
            || DataType.class.isAssignableFrom(type);
    if (Modifier.isFinal(field.getModifiers())) {
      return couldBeSetting || type.isPrimitive() ? field : null;
    }
    try {
      return couldBeSetting && !field.getName().startsWith("bitmap$")
          ? field.getDeclaringClass().getDeclaredMethod(field.getName())
          : null;
    } catch (NoSuchMethodException scratchVariable) {
      return null;
    }
  }
}
