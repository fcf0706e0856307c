package dev.touchpaper.engine.weave;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.AfterCall;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Since;
import dev.touchpaper.engine.hook.WithoutContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** One annotated hook method, read from its class file because Spark must not be loaded yet. */
record Hook(String owner, MethodNode method, AnnotationNode placement) {
  private static final List<Class<?>> PLACEMENTS =
      List.of(Before.class, Instead.class, After.class, AfterCall.class, Redirect.class);

  static List<Hook> declaredIn(ClassNode type) {
    List<Hook> hooks = new ArrayList<>();
    for (MethodNode method : type.methods) {
      for (Class<?> kind : PLACEMENTS) {
        AnnotationNode placement = find(method.invisibleAnnotations, kind);
        if (placement != null) {
          hooks.add(new Hook(type.name, method, placement));
        }
      }
    }
    return hooks;
  }

  boolean is(Class<?> kind) {
    return placement.desc.equals(Type.getDescriptor(kind));
  }

  boolean needsContext() {
    return find(method.invisibleAnnotations, WithoutContext.class) == null;
  }

  boolean isGated() {
    return find(method.invisibleAnnotations, Always.class) == null;
  }

  boolean isFor(SparkVersion spark) {
    AnnotationNode since = find(method.invisibleAnnotations, Since.class);
    return since == null || spark.isAtLeast((String) element(since, "value"));
  }

  List<MethodPattern> targets() {
    List<MethodPattern> targets = new ArrayList<>();
    for (Object target : (List<?>) element(placement, "value")) {
      targets.add(MethodPattern.parse((String) target));
    }
    return targets;
  }

  MethodPattern call() {
    return MethodPattern.parse((String) element(placement, "call"));
  }

  /** The annotation of this kind on a parameter, or null. */
  @Nullable AnnotationNode binding(int parameter, Class<?> kind) {
    List<AnnotationNode>[] annotations = method.invisibleParameterAnnotations;
    return annotations == null ? null : find(annotations[parameter], kind);
  }

  static Object element(AnnotationNode annotation, String name) {
    return annotation.values.get(annotation.values.indexOf(name) + 1);
  }

  private static @Nullable AnnotationNode find(
      @Nullable List<AnnotationNode> annotations, Class<?> kind) {
    if (annotations != null) {
      for (AnnotationNode annotation : annotations) {
        if (annotation.desc.equals(Type.getDescriptor(kind))) {
          return annotation;
        }
      }
    }
    return null;
  }
}
