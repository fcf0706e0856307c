package dev.touchpaper.daemon.usage;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes the JDK tell {@link AccessLog} what is opened, listed or loaded. */
public final class JdkHooks implements ClassFileTransformer {
  /** A class with one field, the listener, in a package that the JDK's own classes can see. */
  private static final String HOLDER = "java/io/TouchpaperListener";

  private static final String LISTENER = "java/util/function/BiConsumer";

  private static final int NO_SUBJECT = -1;

  private static volatile boolean installed;

  /**
   * @param subject the local variable that names what is used, or {@link #NO_SUBJECT}
   */
  private record Hook(Class<?> owner, String methodAndDescriptor, int subject, Use use) {}

  private final List<Hook> hooks;
  private final Set<Hook> applied = ConcurrentHashMap.newKeySet();

  private JdkHooks() throws ClassNotFoundException {
    Class<?> path = Path.of("").getClass();
    // Every operation on a File, or on a Path, passes through the first or the second.
    String systemCall =
        File.separatorChar == '/' ? "getByteArrayForSysCalls" : "getPathForWin32Calls";
    hooks =
        List.of(
            new Hook(File.class, "isInvalid(", 0, Use.FILE),
            new Hook(path, systemCall + "(", 0, Use.FILE),
            new Hook(File.class, "list", 0, Use.LISTING),
            new Hook(Files.class, "newDirectoryStream(", 0, Use.LISTING),
            new Hook(Class.class, "forName(Ljava/lang/String;", 0, Use.CLASS),
            new Hook(ClassLoader.class, "loadClass(Ljava/lang/String;)", 1, Use.CLASS),
            new Hook(System.class, "getenv(Ljava/lang/String;", 0, Use.VARIABLE),
            new Hook(System.class, "getenv()", NO_SUBJECT, Use.ENVIRONMENT),
            new Hook(ProcessBuilder.class, "environment()", NO_SUBJECT, Use.ENVIRONMENT),
            new Hook(ProcessBuilder.class, "start([", NO_SUBJECT, Use.PROCESS),
            new Hook(inNio("Net"), "socket(", NO_SUBJECT, Use.SOCKET),
            new Hook(inNio("Net"), "serverSocket(", NO_SUBJECT, Use.SOCKET),
            new Hook(inNio("UnixDomainSockets"), "socket(", NO_SUBJECT, Use.SOCKET),
            // A pool may have opened the socket for an earlier class.
            new Hook(inNio("SocketDispatcher"), "write", NO_SUBJECT, Use.SOCKET),
            // Netty opens its sockets natively where it can, but still needs an address.
            new Hook(InetSocketAddress.class, "checkPort(", NO_SUBJECT, Use.SOCKET),
            new Hook(Runtime.class, "load0(", 1, Use.NATIVE_LIBRARY),
            new Hook(Runtime.class, "loadLibrary0(", 1, Use.NATIVE_LIBRARY),
            new Hook(Thread.class, "start()", 0, Use.THREAD));
  }

  private static Class<?> inNio(String name) throws ClassNotFoundException {
    return Class.forName("sun.nio.ch." + name, false, null);
  }

  /** False on a JDK that is not as expected. Nothing is recorded then, so every test runs. */
  public static boolean areInstalled() {
    return installed;
  }

  public static void install(Instrumentation instrumentation)
      throws ReflectiveOperationException, UnmodifiableClassException {
    instrumentation.redefineModule(
        File.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of("java.io", Set.of(JdkHooks.class.getModule())),
        Set.of(),
        Map.of());
    MethodHandles.privateLookupIn(File.class, MethodHandles.lookup())
        .defineClass(holder())
        .getField("listener")
        .set(null, AccessLog.listener());
    JdkHooks transformer = new JdkHooks();
    Set<Class<?>> owners = new HashSet<>();
    for (Hook hook : transformer.hooks) {
      owners.add(hook.owner());
    }
    // Only for a moment, since a transformer slows every class that comes from an archive.
    instrumentation.addTransformer(transformer, true);
    instrumentation.retransformClasses(owners.toArray(new Class<?>[0]));
    instrumentation.removeTransformer(transformer);
    installed = transformer.applied.size() == transformer.hooks.size();
  }

  private static byte[] holder() {
    ClassWriter out = new ClassWriter(0);
    out.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, HOLDER, null, "java/lang/Object", null);
    out.visitField(
        Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "listener", "L" + LISTENER + ";", null, null);
    return out.toByteArray();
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
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
            for (Hook hook : hooks) {
              if (hook.owner() == redefined
                  && (method + descriptor).startsWith(hook.methodAndDescriptor())
                  && !method.equals("listRoots")) {
                applied.add(hook);
                return reporting(hook, code);
              }
            }
            return code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static MethodVisitor reporting(Hook hook, MethodVisitor code) {
    return new MethodVisitor(Opcodes.ASM9, code) {
      @Override
      public void visitCode() {
        super.visitCode();
        visitFieldInsn(Opcodes.GETSTATIC, HOLDER, "listener", "L" + LISTENER + ";");
        visitLdcInsn(hook.use().name());
        if (hook.subject() == NO_SUBJECT) {
          visitLdcInsn("");
        } else {
          visitVarInsn(Opcodes.ALOAD, hook.subject());
        }
        visitMethodInsn(
            Opcodes.INVOKEINTERFACE,
            LISTENER,
            "accept",
            "(Ljava/lang/Object;Ljava/lang/Object;)V",
            true);
      }
    };
  }
}
