package dev.touchpaper.engine.weave;

import dev.touchpaper.engine.Shortcut;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * The hooks of one package, which are woven together or not at all.
 *
 * @param shortcut null for the hooks that set up each Spark context, which cannot be switched off
 */
record Patch(@Nullable Shortcut shortcut, List<ClassNode> classes, List<Hook> hooks) {

  /** The patch of each shortcut and, last so that it can report on them, that of the context. */
  static List<Patch> of(Set<Shortcut> shortcuts) throws IOException {
    List<Patch> patches = new ArrayList<>();
    for (Shortcut shortcut : shortcuts) {
      patches.add(read(shortcut, "shortcuts/" + shortcut.id().replace("-", "") + "/"));
    }
    patches.add(read(null, "context/"));
    return patches;
  }

  private static Patch read(@Nullable Shortcut shortcut, String subpackage) throws IOException {
    List<ClassNode> classes = new ArrayList<>();
    List<Hook> hooks = new ArrayList<>();
    for (byte[] classFile : EngineClasses.under(subpackage).values()) {
      ClassNode type =
          ClassFiles.parse(classFile, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      classes.add(type);
      hooks.addAll(Hook.declaredIn(type));
    }
    return new Patch(shortcut, classes, hooks);
  }

  Patch onlyFor(SparkVersion spark) {
    return new Patch(shortcut, classes, hooks.stream().filter(hook -> hook.isFor(spark)).toList());
  }

  Set<String> targetClasses() {
    Set<String> targets = new TreeSet<>();
    for (Hook hook : hooks) {
      for (MethodPattern target : hook.targets()) {
        targets.add(target.owner());
      }
    }
    return targets;
  }
}
