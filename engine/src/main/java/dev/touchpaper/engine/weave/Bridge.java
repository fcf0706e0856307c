package dev.touchpaper.engine.weave;

import static org.objectweb.asm.Opcodes.*;

import dev.touchpaper.engine.hook.Gate;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The private static method through which a patched class calls a hook. It asks the {@link Gate}
 * and converts types, so that the patched method itself gains no branches but one. Being private,
 * it leaves the class's serialVersionUID as it was.
 */
final class Bridge {
  private final Hook hook;
  private final List<Type> parameters;
  private final Type result;
  private final InsnList code = new InsnList();

  Bridge(Hook hook, List<Type> parameters, Type result) {
    this.hook = hook;
    this.parameters = parameters;
    this.result = result;
  }

  /** Instructions that push the first {@code count} parameters. */
  InsnList load(int count) {
    InsnList loads = new InsnList();
    for (int i = 0; i < count; i++) {
      loads.add(loadParameter(i));
    }
    return loads;
  }

  /**
   * Adds the bridge to a class, and returns a call to it.
   *
   * @param whenClosed leaves the result on the stack when the hook must not run
   */
  MethodInsnNode addTo(ClassNode type, InsnList whenClosed) throws Mismatch {
    if (hook.isGated()) {
      LabelNode open = new LabelNode();
      String question = hook.needsContext() ? "isLocal" : "isLocalOrIdle";
      code.add(new MethodInsnNode(INVOKESTATIC, Type.getInternalName(Gate.class), question, "()Z"));
      code.add(new JumpInsnNode(IFNE, open));
      code.add(whenClosed);
      code.add(new InsnNode(result.getOpcode(IRETURN)));
      code.add(open);
      code.add(frame(null, parameters));
    }
    callHook();
    MethodNode bridge =
        new MethodNode(
            ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
            "touchpaper$" + hook.method().name + "$" + type.methods.size(),
            Type.getMethodDescriptor(result, parameters.toArray(new Type[0])),
            null,
            null);
    bridge.instructions = code;
    type.methods.add(bridge);
    return new MethodInsnNode(
        INVOKESTATIC, type.name, bridge.name, bridge.desc, Modifier.isInterface(type.access));
  }

  private void callHook() throws Mismatch {
    Type[] wanted = Type.getArgumentTypes(hook.method().desc);
    for (int i = 0; i < wanted.length; i++) {
      code.add(loadParameter(i));
      convert(parameters.get(i), wanted[i]);
    }
    code.add(
        new MethodInsnNode(INVOKESTATIC, hook.owner(), hook.method().name, hook.method().desc));
    convert(Type.getReturnType(hook.method().desc), result);
    code.add(new InsnNode(result.getOpcode(IRETURN)));
  }

  private VarInsnNode loadParameter(int index) {
    return loadLocal(parameters, index, 0);
  }

  /** A hook takes a value as its own type, or as Object where that differs by Spark line. */
  private void convert(Type from, Type to) throws Mismatch {
    Type object = Type.getType(Object.class);
    if (from.equals(to) || (isReference(from) && to.equals(object))) {
      return;
    }
    if (!from.equals(object) || !isReference(to)) {
      throw new Mismatch(
          hook.method().name + " has " + from.getClassName() + " for " + to.getClassName());
    }
    code.add(new TypeInsnNode(CHECKCAST, to.getInternalName()));
  }

  static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  static VarInsnNode loadLocal(List<Type> locals, int index, int firstSlot) {
    int slot = firstSlot;
    for (Type earlier : locals.subList(0, index)) {
      slot += earlier.getSize();
    }
    return new VarInsnNode(locals.get(index).getOpcode(ILOAD), slot);
  }

  /** A stack map frame with these locals, and with one value or none on the stack. */
  static FrameNode frame(@Nullable Type onStack, List<Type> locals) {
    Object[] types = locals.stream().map(Bridge::frameType).toArray();
    Object[] stack = onStack == null ? new Object[0] : new Object[] {frameType(onStack)};
    return new FrameNode(F_NEW, types.length, types, stack.length, stack);
  }

  private static Object frameType(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      case Type.LONG -> LONG;
      case Type.FLOAT -> FLOAT;
      case Type.DOUBLE -> DOUBLE;
      default -> INTEGER;
    };
  }
}
