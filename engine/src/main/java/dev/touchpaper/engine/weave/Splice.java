package dev.touchpaper.engine.weave;

import static org.objectweb.asm.Opcodes.*;

import dev.touchpaper.engine.hook.AfterCall;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Declined;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.TargetField;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts one hook into one method. */
final class Splice {
  private final Hook hook;
  private final ClassNode type;
  private final MethodNode method;
  private final String declined;
  private final Type returned;
  private final List<Type> arguments;
  private final boolean isStatic;

  Splice(Hook hook, ClassNode type, MethodNode method, String declined) {
    this.hook = hook;
    this.type = type;
    this.method = method;
    this.declined = declined;
    this.returned = Type.getReturnType(method.desc);
    this.arguments = List.of(Type.getArgumentTypes(method.desc));
    this.isStatic = Modifier.isStatic(method.access);
  }

  /** Returns whether the method had a place for the hook. */
  boolean apply() throws Mismatch {
    if (hook.is(Redirect.class) || hook.is(AfterCall.class)) {
      return atCalls();
    }
    if (hook.is(Before.class)) {
      method.instructions.insert(call(List.of(), Type.VOID_TYPE, null));
    } else if (hook.is(Instead.class)) {
      instead();
    } else {
      after();
    }
    return true;
  }

  private void instead() throws Mismatch {
    LabelNode proceed = new LabelNode();
    List<Type> locals = new ArrayList<>(arguments);
    if (!isStatic) {
      locals.add(0, Type.getObjectType(type.name));
    }
    boolean isVoid = returned.equals(Type.VOID_TYPE);
    InsnList code = call(List.of(), isVoid ? Type.BOOLEAN_TYPE : returned, null);
    if (!isVoid) {
      code.add(new InsnNode(DUP));
    }
    code.add(new JumpInsnNode(isVoid ? IFEQ : IFNULL, proceed));
    code.add(new InsnNode(returned.getOpcode(IRETURN)));
    code.add(proceed);
    code.add(Bridge.frame(isVoid ? null : returned, locals));
    // Also keeps this frame apart from one that the method may start with.
    code.add(new InsnNode(isVoid ? NOP : POP));
    method.instructions.insert(code);
  }

  private void after() throws Mismatch {
    List<Type> operands = returned.equals(Type.VOID_TYPE) ? List.of() : List.of(returned);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == returned.getOpcode(IRETURN)) {
        method.instructions.insertBefore(instruction, call(operands, returned, null));
      }
    }
  }

  private boolean atCalls() throws Mismatch {
    MethodPattern callee = hook.call();
    boolean found = false;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call
          && (callee.owner().isEmpty() || call.owner.equals(callee.owner()))
          && callee.matches(call.name, call.desc)) {
        if (hook.is(Redirect.class)) {
          redirect(call);
        } else {
          Type result = Type.getReturnType(call.desc);
          method.instructions.insert(call, call(List.of(result), result, null));
        }
        found = true;
      }
    }
    return found;
  }

  private void redirect(MethodInsnNode call) throws Mismatch {
    List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    Type result = Type.getReturnType(call.desc);
    if (call.name.equals("<init>")) {
      removeAllocation(call);
      result = Type.getObjectType(call.owner);
    } else if (call.getOpcode() != INVOKESTATIC) {
      operands.add(0, Type.getObjectType(call.owner));
    }
    method.instructions.insertBefore(call, call(operands, result, call));
    method.instructions.remove(call);
  }

  private void removeAllocation(MethodInsnNode constructor) throws Mismatch {
    AbstractInsnNode earlier = constructor.getPrevious();
    // A frame in between would mention the allocation.
    for (; earlier != null && !(earlier instanceof FrameNode); earlier = earlier.getPrevious()) {
      if (earlier.getOpcode() == NEW
          && ((TypeInsnNode) earlier).desc.equals(constructor.owner)
          && earlier.getNext().getOpcode() == DUP) {
        method.instructions.remove(earlier.getNext());
        method.instructions.set(earlier, new InsnNode(NOP));
        return;
      }
    }
    throw new Mismatch(method.name + " makes its " + constructor.owner + " in another way");
  }

  /**
   * Code that calls the hook with the operands on the stack and then with its bound parameters.
   *
   * @param original the call that the hook replaces, if any
   */
  private InsnList call(List<Type> operands, Type result, @Nullable MethodInsnNode original)
      throws Mismatch {
    InsnList code = new InsnList();
    List<Type> parameters = new ArrayList<>(operands);
    int count = Type.getArgumentCount(hook.method().desc);
    if (count < operands.size()) {
      throw new Mismatch(method.name + " has more to pass than " + hook.method().name + " takes");
    }
    for (int i = operands.size(); i < count; i++) {
      parameters.add(bind(i, code));
    }
    Bridge bridge = new Bridge(hook, parameters, result);
    InsnList whenClosed = bridge.load(operands.size());
    if (original != null) {
      if (original.name.equals("<init>")) {
        whenClosed.insert(new InsnNode(DUP));
        whenClosed.insert(new TypeInsnNode(NEW, original.owner));
      }
      whenClosed.add(original.clone(Map.of()));
    } else if (hook.is(Instead.class)) {
      whenClosed.add(new InsnNode(Bridge.isReference(result) ? ACONST_NULL : ICONST_0));
    }
    code.add(bridge.addTo(type, whenClosed));
    return code;
  }

  /** Adds the code that pushes a bound parameter's value, and returns the value's type. */
  private Type bind(int parameter, InsnList code) throws Mismatch {
    if (hook.binding(parameter, Declined.class) != null) {
      code.add(new LdcInsnNode(declined));
      return Type.getType(String.class);
    }
    if (hook.binding(parameter, Self.class) != null && !isStatic) {
      code.add(new VarInsnNode(ALOAD, 0));
      return Type.getObjectType(type.name);
    }
    AnnotationNode argument = hook.binding(parameter, Arg.class);
    if (argument != null
        && Hook.element(argument, "value") instanceof Integer index
        && index < arguments.size()) {
      code.add(Bridge.loadLocal(arguments, index, isStatic ? 0 : 1));
      return arguments.get(index);
    }
    AnnotationNode own = hook.binding(parameter, TargetField.class);
    if (own != null && !isStatic) {
      for (FieldNode field : type.fields) {
        if (ClassFiles.hasSourceName(field.name, (String) Hook.element(own, "value"))) {
          boolean staticField = Modifier.isStatic(field.access);
          if (!staticField) {
            code.add(new VarInsnNode(ALOAD, 0));
          }
          code.add(
              new FieldInsnNode(
                  staticField ? GETSTATIC : GETFIELD, type.name, field.name, field.desc));
          return Type.getType(field.desc);
        }
      }
    }
    throw new Mismatch(
        method.name + " has nothing for parameter " + parameter + " of " + hook.method().name);
  }
}
