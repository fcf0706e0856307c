package dev.touchpaper.daemon.fork;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Has ScalaTest's own runner, which has no services, call {@link ScalaTestSuites}. */
public final class ScalaTestPatch implements ClassFileTransformer {
  public static final String RUNNER = "org.scalatest.tools.Runner";

  private static final String HOOKS = "dev/touchpaper/daemon/fork/ScalaTestSuites";
  private static final String SUITE = "org/scalatest/Suite";

  private ScalaTestPatch() {}

  public static void install(Instrumentation instrumentation)
      throws ClassNotFoundException, UnmodifiableClassException {
    List<Class<?>> callers = new ArrayList<>();
    for (String name : List.of(RUNNER, "org.scalatest.tools.SuiteRunner", "org.scalatest.Suite")) {
      callers.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
    }
    ScalaTestPatch patch = new ScalaTestPatch();
    instrumentation.addTransformer(patch, true);
    instrumentation.retransformClasses(callers.toArray(new Class<?>[0]));
    instrumentation.removeTransformer(patch);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    if (redefined == null) {
      return null;
    }
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, 0);
    for (MethodNode method : type.methods) {
      if (method.name.equals("main")) {
        method.instructions.insert(new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "open", "()V"));
      }
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call
            && call.getOpcode() == Opcodes.INVOKEINTERFACE
            && call.owner.equals(SUITE)
            && call.name.equals("run")) {
          String withSuite = "(L" + SUITE + ";" + call.desc.substring(1);
          method.instructions.set(
              call, new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "run", withSuite));
        }
      }
    }
    ClassWriter out = new ClassWriter(0);
    type.accept(out);
    return out.toByteArray();
  }
}
