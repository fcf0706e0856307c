package dev.touchpaper.core.jvm;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.URL;
import java.security.MessageDigest;
import java.security.MessageDigestSpi;
import java.security.ProtectionDomain;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** The engine's one way past the module system, the same with and without {@code -javaagent}. */
public final class JdkInternals {
  public static final Unsafe UNSAFE = unsafe();

  /** What Spark's own launcher opens, on any supported line. */
  private static final List<String> PACKAGES_THAT_SPARK_NEEDS =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.invoke",
          "java.base/java.lang.reflect",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.ref",
          "java.base/sun.nio.ch",
          "java.base/sun.nio.cs",
          "java.base/sun.security.action",
          "java.base/sun.util.calendar",
          "java.security.jgss/sun.security.krb5");

  private JdkInternals() {}

  public static void openModulesForSpark() {
    for (String entry : PACKAGES_THAT_SPARK_NEEDS) {
      int slash = entry.indexOf('/');
      Module module = ModuleLayer.boot().findModule(entry.substring(0, slash)).orElse(null);
      String name = entry.substring(slash + 1);
      if (module != null && module.getPackages().contains(name)) {
        call(module, Module.class, "implAddOpensToAllUnnamed", new Class<?>[] {String.class}, name);
      }
    }
  }

  public static boolean hasLoaded(ClassLoader loader, String name) {
    return findLoaded(loader, name) != null;
  }

  public static boolean hasInitialized(ClassLoader loader, String name) {
    return findLoaded(loader, name) instanceof Class<?> type && isInitialized(type);
  }

  private static @Nullable Object findLoaded(ClassLoader loader, String name) {
    return call(loader, ClassLoader.class, "findLoadedClass", new Class<?>[] {String.class}, name);
  }

  public static boolean isInitialized(Class<?> type) {
    return !(Boolean) callInternalUnsafe("shouldBeInitialized", new Class<?>[] {Class.class}, type);
  }

  @SuppressWarnings("unchecked")
  public static List<Class<?>> classesDefinedBy(ClassLoader loader) {
    // Reflection hides the fields of a class loader.
    Class<?>[] types = {Class.class, String.class};
    long offset =
        (Long) callInternalUnsafe("objectFieldOffset", types, ClassLoader.class, "classes");
    List<Class<?>> classes = (List<Class<?>>) UNSAFE.getObject(loader, offset);
    synchronized (classes) {
      return new ArrayList<>(classes);
    }
  }

  /** Those of {@code File.deleteOnExit}, in order. The JVM will no longer delete them. */
  @SuppressWarnings("unchecked")
  public static List<String> takeFilesToDeleteOnExit() throws ReflectiveOperationException {
    Class<?> hook = Class.forName("java.io.DeleteOnExitHook");
    synchronized (hook) {
      Set<String> files = (Set<String>) unlocked(hook.getDeclaredField("files")).get(null);
      List<String> taken = List.copyOf(files);
      files.clear();
      return taken;
    }
  }

  private static Object callInternalUnsafe(String name, Class<?>[] types, Object... arguments) {
    try {
      Object unsafe = unlocked(Unsafe.class.getDeclaredField("theInternalUnsafe")).get(null);
      return requireNonNull(call(unsafe, unsafe.getClass(), name, types, arguments));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void define(
      ClassLoader loader, String name, byte[] classFile, ProtectionDomain domain) {
    Class<?>[] types = {String.class, byte[].class, int.class, int.class, ProtectionDomain.class};
    call(
        loader,
        ClassLoader.class,
        "defineClass",
        types,
        name,
        classFile,
        0,
        classFile.length,
        domain);
  }

  public static void definePackage(ClassLoader loader, String name, Attributes manifest) {
    List<Class<?>> types = new ArrayList<>(Collections.nCopies(7, String.class));
    types.add(URL.class);
    List<@Nullable Object> arguments = new ArrayList<>(List.of(name));
    for (String kind : List.of("Specification", "Implementation")) {
      for (String attribute : List.of("-Title", "-Version", "-Vendor")) {
        arguments.add(manifest.getValue(kind + attribute));
      }
    }
    arguments.add(null); // Not sealed.
    call(
        loader,
        ClassLoader.class,
        "definePackage",
        types.toArray(new Class<?>[0]),
        arguments.toArray());
  }

  /** The flags that this JVM started with, without the cost of starting JMX. */
  public static List<String> jvmArguments() {
    Class<?> vm = Class.forName(Object.class.getModule(), "jdk.internal.misc.VM");
    String[] flags = (String[]) call(null, vm, "getRuntimeArguments", new Class<?>[0]);
    return flags == null ? List.of() : List.of(flags);
  }

  /** Resolves one more of the JDK's modules, as {@code --add-modules} would have. */
  static void loadModule(String name) throws ClassNotFoundException {
    Class<?> modules = Class.forName("jdk.internal.module.Modules");
    call(null, modules, "loadModule", new Class<?>[] {String.class}, name);
  }

  /** Does what {@code --enable-native-access=ALL-UNNAMED} does. */
  static void enableNativeAccess() {
    String name =
        Runtime.version().feature() == 17
            ? "implAddEnableNativeAccessAllUnnamed"
            : "implAddEnableNativeAccessToAllUnnamed";
    call(null, Module.class, name, new Class<?>[0]);
  }

  /** The file descriptors of every {@link java.util.zip.ZipFile} that is open. */
  static List<Integer> descriptorsOfOpenJars() throws ReflectiveOperationException, IOException {
    Class<?> source = Class.forName("java.util.zip.ZipFile$Source");
    Map<?, ?> open = (Map<?, ?>) read(null, source, "files");
    List<Integer> descriptors = new ArrayList<>();
    synchronized (open) {
      for (Object each : open.values()) {
        FileDescriptor descriptor = ((RandomAccessFile) read(each, source, "zfile")).getFD();
        descriptors.add((Integer) read(descriptor, FileDescriptor.class, "fd"));
      }
    }
    return descriptors;
  }

  /**
   * The JDK's SHA-256. {@link MessageDigest#getInstance} would settle the security properties and
   * providers, which the program may be about to choose.
   */
  public static MessageDigest sha256() {
    try {
      Object algorithm =
          unlocked(Class.forName("sun.security.provider.SHA2$SHA256").getConstructor())
              .newInstance();
      Constructor<?> digest =
          Class.forName("java.security.MessageDigest$Delegate")
              .getDeclaredConstructor(MessageDigestSpi.class, String.class, Provider.class);
      return (MessageDigest) unlocked(digest).newInstance(algorithm, "SHA-256", null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's SHA-256 is not where it was", e);
    }
  }

  /** Makes the system class loader search this class path from now on. */
  public static void setClassPath(String classPath) throws ReflectiveOperationException {
    Class<?> type = Class.forName("jdk.internal.loader.URLClassPath");
    Object path =
        unlocked(type.getDeclaredConstructor(String.class, boolean.class))
            .newInstance(classPath, false);
    Class<?> loader = Class.forName("jdk.internal.loader.BuiltinClassLoader");
    call(ClassLoader.getSystemClassLoader(), loader, "setClassPath", new Class<?>[] {type}, path);
  }

  /** Makes the system class loader look at this URL after everything else. */
  public static void appendToClassPath(URL last) throws ReflectiveOperationException {
    Class<?> loader = Class.forName("jdk.internal.loader.BuiltinClassLoader");
    Object path = read(ClassLoader.getSystemClassLoader(), loader, "ucp");
    call(path, path.getClass(), "addURL", new Class<?>[] {URL.class}, last);
  }

  /** Makes the constant pools that name a static method, from now on, get another in its place. */
  @SuppressWarnings("unchecked")
  public static void replaceMethodHandleConstant(Class<?> owner, String name, MethodHandle other)
      throws ReflectiveOperationException {
    Constructor<?> memberName =
        Class.forName("java.lang.invoke.MemberName")
            .getDeclaredConstructor(byte.class, Class.class, String.class, Object.class);
    ((Map<Object, MethodHandle>) read(null, MethodHandles.Lookup.class, "LOOKASIDE_TABLE"))
        .put(
            unlocked(memberName)
                .newInstance((byte) MethodHandleInfo.REF_invokeStatic, owner, name, other.type()),
            other);
  }

  private static Object read(@Nullable Object holder, Class<?> owner, String field)
      throws ReflectiveOperationException {
    return unlocked(owner.getDeclaredField(field)).get(holder);
  }

  private static @Nullable Object call(
      @Nullable Object receiver,
      Class<?> owner,
      String name,
      Class<?>[] types,
      Object... arguments) {
    try {
      return unlocked(owner.getDeclaredMethod(name, types)).invoke(receiver, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(owner.getName() + "." + name + " failed", e);
    }
  }

  /** Does what {@code setAccessible} would, if the member's module were open. */
  public static <T extends AccessibleObject> T unlocked(T member) {
    UNSAFE.putBoolean(member, offsetOf(AccessibleLayout.class, "override"), true);
    return member;
  }

  /** Where {@link #UNSAFE} finds a field that the class is known to have. */
  public static long offsetOf(Class<?> owner, String field) {
    try {
      return UNSAFE.objectFieldOffset(owner.getDeclaredField(field));
    } catch (NoSuchFieldException e) {
      throw new LinkageError(owner.getName() + " has no " + field, e);
    }
  }

  /** Sets the stack size of a thread that has not been started. */
  public static void setStackSize(Thread thread, long bytes) {
    Object holder =
        Runtime.version().feature() < 19
            ? thread
            : UNSAFE.getObject(thread, offsetOf(Thread.class, "holder"));
    Class<?> owner = holder instanceof Thread ? Thread.class : holder.getClass();
    UNSAFE.putLong(holder, offsetOf(owner, "stackSize"), bytes);
  }

  /** Has the fields of {@link AccessibleObject}, which reflection hides, and so its layout. */
  @SuppressWarnings("unused")
  private static final class AccessibleLayout {
    boolean override;
    volatile @Nullable Object accessCheckCache;
  }

  private static Unsafe unsafe() {
    try {
      // From Java 24, its first use is warned of: in each JVM of a build, and again on a restart.
      for (Field each : Unsafe.class.getDeclaredFields()) {
        if (each.getName().equals("memoryAccessWarned")) {
          each.setAccessible(true);
          each.setBoolean(null, true);
        }
      }
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sun.misc.Unsafe is missing, and Spark needs it too", e);
    }
  }
}
