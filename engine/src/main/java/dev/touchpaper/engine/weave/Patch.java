package dev.touchpaper.engine.weave;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Shortcut;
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
 * @param name what the closing line calls it if it stands aside, or null for the hooks that set up
 *     each Spark context, without which the engine does not run
 */
record Patch(@Nullable String name, List<ClassNode> classes, List<Hook> hooks) {

  /**
   * The patches of the shortcuts, of the report and of the variations and, last so that it can name
   * those that stood aside, that of the context. The middle two are woven whether or not they are
   * asked for, so that one overlay and one archive serve every run.
   */
  static List<Patch> of(Set<Shortcut> shortcuts) throws IOException {
    List<Patch> patches = new ArrayList<>();
    for (Shortcut shortcut : shortcuts) {
      patches.add(read(shortcut.id(), "shortcuts/" + shortcut.id().replace("-", "") + "/"));
    }
    patches.add(read(Option.REPORT.id(), "timing/"));
    patches.add(read(Option.VARY.id(), "variations/"));
    patches.add(read(null, "context/"));
    return patches;
  }

  private static Patch read(@Nullable String name, String subpackage) throws IOException {
    List<ClassNode> classes = new ArrayList<>();
    List<Hook> hooks = new ArrayList<>();
    for (byte[] classFile : EngineClasses.under(subpackage).values()) {
      ClassNode type =
          ClassFiles.parse(classFile, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      classes.add(type);
      hooks.addAll(Hook.declaredIn(type));
    }
    return new Patch(name, classes, hooks);
  }

  Patch onlyFor(SparkVersion spark) {
    return new Patch(name, classes, hooks.stream().filter(hook -> hook.isFor(spark)).toList());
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
