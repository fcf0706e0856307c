package dev.touchpaper.engine.agent;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NOP;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.shortcuts.coveragescope.PublicLibraries;
import dev.touchpaper.engine.start.Agents;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has JaCoCo's transformer pass over {@link PublicLibraries}. JaCoCo's own {@code excludes} go by
 * name alone, and could not tell Spark's classes from a project's in the same package.
 */
final class JacocoInstall implements ClassFileTransformer {
  private static final String TRANSFORM =
      "(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[B)[B";

  private final Instrumentation instrumentation;

  private JacocoInstall(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Waits for JaCoCo's agent, if the JVM has one and the user has not chosen what it covers. */
  static void start(Instrumentation instrumentation) {
    for (String flag : JdkInternals.jvmArguments()) {
      if (Agents.isJacoco(flag)
          && !flag.matches(".*[=,]includes=(?!\\*(,|$)).*")
          && Settings.ofThisJvm().shortcuts().contains(Shortcut.COVERAGE_SCOPE)) {
        // This call loads what it needs, which must not happen first inside the transformer.
        PublicLibraries.include("scala/", PublicLibraries.class.getProtectionDomain());
        instrumentation.addTransformer(new JacocoInstall(instrumentation));
        return;
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    // The package's name ends in a hash that is new with each release.
    if (name == null
        || !name.startsWith("org/jacoco/agent/rt/internal")
        || !name.endsWith("/CoverageTransformer")) {
      return null;
    }
    instrumentation.removeTransformer(this);
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, ClassReader.EXPAND_FRAMES);
    for (MethodNode method : type.methods) {
      if (method.name.equals("transform") && method.desc.equals(TRANSFORM)) {
        method.instructions.insert(returnNullForALibrary(type));
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static InsnList returnNullForALibrary(ClassNode transformer) {
    Object[] locals = {
      transformer.name,
      "java/lang/ClassLoader",
      "java/lang/String",
      "java/lang/Class",
      "java/security/ProtectionDomain",
      "[B"
    };
    LabelNode proceed = new LabelNode();
    InsnList code = new InsnList();
    code.add(new VarInsnNode(ALOAD, 2));
    code.add(new VarInsnNode(ALOAD, 4));
    code.add(
        new MethodInsnNode(
            INVOKESTATIC,
            Type.getInternalName(PublicLibraries.class),
            "include",
            "(Ljava/lang/String;Ljava/security/ProtectionDomain;)Z"));
    code.add(new JumpInsnNode(IFEQ, proceed));
    code.add(new InsnNode(ACONST_NULL));
    code.add(new InsnNode(ARETURN));
    code.add(proceed);
    code.add(new FrameNode(F_NEW, locals.length, locals, 0, null));
    code.add(new InsnNode(NOP)); // Keeps this frame apart from one that the method may start with.
    return code;
  }
}
