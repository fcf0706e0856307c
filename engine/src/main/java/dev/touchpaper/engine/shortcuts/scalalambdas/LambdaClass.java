package dev.touchpaper.engine.shortcuts.scalalambdas;

import static java.lang.invoke.LambdaMetafactory.FLAG_BRIDGES;
import static java.lang.invoke.LambdaMetafactory.FLAG_MARKERS;
import static java.lang.invoke.LambdaMetafactory.FLAG_SERIALIZABLE;
import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The class of one capturing Scala lambda.
 *
 * @param factory from what is captured to the functional interface
 * @param declared the type of the interface's method
 * @param actual that type with its type variables filled in
 * @param signatures the declared type and its bridges
 * @param body the static method that takes what is captured, and then the arguments
 */
record LambdaClass(
    String name,
    Class<?> host,
    Set<Class<?>> interfaces,
    String method,
    MethodType factory,
    MethodType declared,
    MethodType actual,
    Set<MethodType> signatures,
    MethodHandleInfo body) {
  static final String FACTORY = "get$Lambda";

  private static final boolean NUMBERED = Runtime.version().feature() < 21;

  /** Clear of the numbers that the JDK gives. */
  private static final AtomicInteger COUNT = new AtomicInteger(100_000);

  private static final String SERIALIZED_FORM =
      Type.getConstructorDescriptor(SerializedLambda.class.getConstructors()[0]);

  /** Null unless the lambda is Scala's, captures something, and needs no boxing. */
  static @Nullable LambdaClass describe(
      Lookup host, String method, MethodType factory, Object[] arguments) {
    int flags = (Integer) arguments[3];
    if (factory.parameterCount() == 0
        || (flags & FLAG_SERIALIZABLE) == 0
        || host.lookupClass().isHidden()) {
      return null;
    }
    Set<Class<?>> interfaces = new LinkedHashSet<>(List.of(factory.returnType()));
    int next = 4;
    int markers = (flags & FLAG_MARKERS) == 0 ? 0 : (Integer) arguments[next++];
    for (int i = 0; i < markers; i++) {
      interfaces.add((Class<?>) arguments[next++]);
    }
    boolean serializable = false;
    for (Class<?> each : interfaces) {
      serializable |= Serializable.class.isAssignableFrom(each);
    }
    if (!serializable) {
      interfaces.add(Serializable.class);
    }
    Set<MethodType> signatures = new LinkedHashSet<>(List.of((MethodType) arguments[0]));
    int bridges = (flags & FLAG_BRIDGES) == 0 ? 0 : (Integer) arguments[next++];
    for (int i = 0; i < bridges; i++) {
      signatures.add((MethodType) arguments[next++]);
    }
    String name = Type.getInternalName(host.lookupClass()) + "$$Lambda";
    LambdaClass lambda =
        new LambdaClass(
            NUMBERED ? name + "$" + COUNT.incrementAndGet() : name,
            host.lookupClass(),
            interfaces,
            method,
            factory,
            (MethodType) arguments[0],
            (MethodType) arguments[2],
            signatures,
            host.revealDirect((MethodHandle) arguments[1]));
    return lambda.isPlainScala() ? lambda : null;
  }

  private boolean isPlainScala() {
    boolean plain =
        body.getReferenceKind() == MethodHandleInfo.REF_invokeStatic
            && body.getDeclaringClass() == host
            && body.getName().contains("$anonfun$")
            && body.getMethodType()
                .equals(actual.insertParameterTypes(0, factory.parameterArray()));
    for (MethodType signature : signatures) {
      plain &= onlyNeedsCasts(signature);
    }
    return plain;
  }

  private boolean onlyNeedsCasts(MethodType signature) {
    boolean fits =
        signature.parameterCount() == actual.parameterCount()
            && signature.returnType().isAssignableFrom(actual.returnType());
    for (int i = 0; fits && i < actual.parameterCount(); i++) {
      fits = signature.parameterType(i).isAssignableFrom(actual.parameterType(i));
    }
    return fits;
  }

  byte[] classFile() {
    String[] names = new String[interfaces.size()];
    int count = 0;
    for (Class<?> each : interfaces) {
      names[count++] = Type.getInternalName(each);
    }
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    out.visit(V17, ACC_SUPER | ACC_FINAL | ACC_SYNTHETIC, name, null, "java/lang/Object", names);
    for (int i = 0; i < factory.parameterCount(); i++) {
      out.visitField(ACC_PRIVATE | ACC_FINAL, field(i), captured(i).getDescriptor(), null, null);
    }
    String constructor = factory.changeReturnType(void.class).descriptorString();
    construct(out.visitMethod(ACC_PRIVATE, "<init>", constructor, null, null));
    make(
        out.visitMethod(ACC_PRIVATE | ACC_STATIC, FACTORY, factory.descriptorString(), null, null),
        constructor);
    for (MethodType signature : signatures) {
      int access = signature.equals(declared) ? ACC_PUBLIC : ACC_PUBLIC | ACC_BRIDGE;
      apply(out.visitMethod(access, method, signature.descriptorString(), null, null), signature);
    }
    writeReplace(
        out.visitMethod(
            ACC_PRIVATE | ACC_FINAL, "writeReplace", "()Ljava/lang/Object;", null, null));
    return out.toByteArray();
  }

  private void construct(MethodVisitor code) {
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    for (int i = 0, slot = 1; i < factory.parameterCount(); i++) {
      code.visitVarInsn(ALOAD, 0);
      slot = load(code, factory.parameterType(i), slot);
      code.visitFieldInsn(PUTFIELD, name, field(i), captured(i).getDescriptor());
    }
    end(code, void.class);
  }

  private void make(MethodVisitor code, String constructor) {
    code.visitTypeInsn(NEW, name);
    code.visitInsn(DUP);
    for (int i = 0, slot = 0; i < factory.parameterCount(); i++) {
      slot = load(code, factory.parameterType(i), slot);
    }
    code.visitMethodInsn(INVOKESPECIAL, name, "<init>", constructor, false);
    end(code, Object.class);
  }

  private void apply(MethodVisitor code, MethodType signature) {
    for (int i = 0; i < factory.parameterCount(); i++) {
      loadCaptured(code, i);
    }
    for (int i = 0, slot = 1; i < signature.parameterCount(); i++) {
      slot = load(code, signature.parameterType(i), slot);
      if (actual.parameterType(i) != signature.parameterType(i)) {
        code.visitTypeInsn(CHECKCAST, Type.getInternalName(actual.parameterType(i)));
      }
    }
    code.visitMethodInsn(
        INVOKESTATIC,
        Type.getInternalName(host),
        body.getName(),
        body.getMethodType().descriptorString(),
        host.isInterface());
    end(code, signature.returnType());
  }

  private void writeReplace(MethodVisitor code) {
    String form = Type.getInternalName(SerializedLambda.class);
    code.visitTypeInsn(NEW, form);
    code.visitInsn(DUP);
    for (Object constant :
        List.of(
            Type.getType(host),
            Type.getInternalName(factory.returnType()),
            method,
            declared.descriptorString(),
            body.getReferenceKind(),
            Type.getInternalName(host),
            body.getName(),
            body.getMethodType().descriptorString(),
            actual.descriptorString(),
            factory.parameterCount())) {
      code.visitLdcInsn(constant);
    }
    code.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < factory.parameterCount(); i++) {
      code.visitInsn(DUP);
      code.visitIntInsn(SIPUSH, i);
      loadCaptured(code, i);
      Class<?> type = factory.parameterType(i);
      if (type.isPrimitive()) {
        Class<?> box = methodType(type).wrap().returnType();
        String boxing = methodType(box, type).descriptorString();
        code.visitMethodInsn(INVOKESTATIC, Type.getInternalName(box), "valueOf", boxing, false);
      }
      code.visitInsn(AASTORE);
    }
    code.visitMethodInsn(INVOKESPECIAL, form, "<init>", SERIALIZED_FORM, false);
    end(code, Object.class);
  }

  private static String field(int index) {
    return "arg$" + (index + 1);
  }

  private Type captured(int index) {
    return Type.getType(factory.parameterType(index));
  }

  private void loadCaptured(MethodVisitor code, int index) {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, name, field(index), captured(index).getDescriptor());
  }

  /** Returns the next slot. */
  private static int load(MethodVisitor code, Class<?> type, int slot) {
    Type local = Type.getType(type);
    code.visitVarInsn(local.getOpcode(ILOAD), slot);
    return slot + local.getSize();
  }

  private static void end(MethodVisitor code, Class<?> returned) {
    code.visitInsn(Type.getType(returned).getOpcode(IRETURN));
    code.visitMaxs(0, 0);
  }
}
