package dev.touchpaper.engine.weave;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * The hooks in test frameworks, a patch for each. They are no part of the {@link Overlay}, so that
 * a run without a report leaves its framework alone.
 */
public final class FrameworkPatches {
  private final List<Patch> patches = new ArrayList<>();
  private final Set<String> targets = new HashSet<>();

  public FrameworkPatches() throws IOException {
    for (byte[] classFile : EngineClasses.under("frameworks/").values()) {
      ClassNode type = ClassFiles.parse(classFile, ClassReader.SKIP_CODE);
      Patch patch = new Patch(type.name, List.of(), Hook.declaredIn(type));
      patches.add(patch);
      targets.addAll(patch.targetClasses());
    }
  }

  /** Whether the class with this internal name is one to patch. */
  public boolean targets(String name) {
    return targets.contains(name);
  }

  /** The patched class files of the frameworks that a loader has, by internal name. */
  public Map<String, byte[]> weave(ClassLoader loader) throws IOException {
    try {
      return Weaver.weave(patches, SparkVersion.in(loader), loader);
    } catch (Mismatch noSpark) {
      return Map.of();
    }
  }
}
