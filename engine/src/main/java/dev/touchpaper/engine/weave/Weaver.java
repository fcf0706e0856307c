package dev.touchpaper.engine.weave;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Applies patches to a Spark's class files. A patch that does not fit in full leaves no trace. */
final class Weaver {

  private final ClassFiles classFiles;
  private final Map<String, byte[]> woven = new TreeMap<>();
  private final StringJoiner declined = new StringJoiner("\n");

  private Weaver(ClassLoader loader) {
    this.classFiles = new ClassFiles(loader);
  }

  /**
   * Returns the patched class files by internal name.
   *
   * @throws Mismatch if not even the hooks that set up a context fit
   */
  static Map<String, byte[]> weave(List<Patch> patches, SparkVersion spark, ClassLoader loader)
      throws IOException, Mismatch {
    Weaver weaver = new Weaver(loader);
    for (Patch patch : patches) {
      try {
        weaver.apply(patch.onlyFor(spark));
      } catch (Mismatch e) {
        if (patch.name() == null) {
          throw e;
        }
        // Where there is only Spark Core, a shortcut that needs Spark SQL has nothing to do.
        if (weaver.hasSparkSql() || !String.valueOf(e.getMessage()).contains("/sql/")) {
          weaver.declined.add(patch.name() + " stood aside: " + e.getMessage());
        }
      }
    }
    return weaver.woven;
  }

  private void apply(Patch patch) throws IOException, Mismatch {
    Map<String, ClassNode> targets = new HashMap<>();
    for (String name : patch.targetClasses()) {
      byte[] patched = woven.get(name);
      ClassNode type =
          patched == null
              ? classFiles.read(name)
              : ClassFiles.parse(patched, ClassReader.EXPAND_FRAMES);
      if (type != null) {
        targets.put(name, type);
      }
    }
    if (targets.isEmpty()) {
      return; // Nothing to speed up: a shortcut for Spark SQL, say, where there is only Spark Core.
    }
    new Linkage(classFiles).check(patch);
    for (Hook hook : patch.hooks()) {
      apply(hook, targets);
    }
    for (ClassNode type : targets.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      woven.put(type.name, writer.toByteArray());
    }
  }

  private void apply(Hook hook, Map<String, ClassNode> classes) throws IOException, Mismatch {
    boolean anyFound = false;
    for (MethodPattern target : hook.targets()) {
      ClassNode type = classes.get(target.owner());
      if (type == null && target.owner().contains("/sql/") && !hasSparkSql()) {
        return;
      }
      boolean found = type != null && apply(hook, type, target);
      if (!found && !target.alternative()) {
        throw new Mismatch(target + " is not as expected");
      }
      anyFound |= found;
    }
    if (!anyFound) {
      throw new Mismatch(hook.targets().get(0) + " is not as expected");
    }
  }

  private boolean apply(Hook hook, ClassNode type, MethodPattern target) throws Mismatch {
    boolean found = false;
    for (MethodNode method : List.copyOf(type.methods)) {
      if (target.matches(method.name, method.desc)
          && method.instructions.size() > 0
          && (method.access & Opcodes.ACC_BRIDGE) == 0
          && !method.name.startsWith("touchpaper$")) {
        found |= new Splice(hook, type, method, declined.toString()).apply();
      }
    }
    return found;
  }

  private boolean hasSparkSql() throws IOException {
    return classFiles.outline("org/apache/spark/sql/execution/SparkPlan") != null;
  }
}
