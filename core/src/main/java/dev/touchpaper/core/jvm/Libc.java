package dev.touchpaper.core.jvm;

import java.io.File;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Calls functions of the C library through the JDK's foreign linker. It does so by reflection,
 * since the linker is in an incubator module on Java 17 and in {@code java.lang.foreign} on 21.
 */
final class Libc {
  private static final boolean INCUBATING = Runtime.version().feature() == 17;

  /**
   * One type serves every function: integers and pointers travel in the same registers, and a
   * function ignores the arguments that it does not declare.
   */
  private static final MethodType TYPE =
      MethodType.methodType(long.class, long.class, long.class, long.class);

  private static final String API = INCUBATING ? "jdk.incubator.foreign" : "java.lang.foreign";

  private final Object symbols;
  private final MethodHandle downcall;

  /** The linkers of Java 18 to 20 differ from both, and from each other. */
  static boolean isSupported() {
    return File.separatorChar == '/' && (INCUBATING || Runtime.version().feature() >= 21);
  }

  Libc() throws ReflectiveOperationException {
    if (INCUBATING) {
      JdkInternals.loadModule(API);
    }
    JdkInternals.enableNativeAccess();
    Class<?> type = api(INCUBATING ? "CLinker" : "Linker");
    Object linker = type.getMethod(INCUBATING ? "getInstance" : "nativeLinker").invoke(null);
    symbols = type.getMethod(INCUBATING ? "systemLookup" : "defaultLookup").invoke(linker);
    Class<?> descriptor = api("FunctionDescriptor");
    if (INCUBATING) {
      downcall =
          (MethodHandle)
              type.getMethod("downcallHandle", MethodType.class, descriptor)
                  .invoke(linker, TYPE, describe(type.getField("C_LONG_LONG").get(null)));
    } else {
      Object noOptions = Array.newInstance(api("Linker$Option"), 0);
      downcall =
          (MethodHandle)
              type.getMethod("downcallHandle", descriptor, noOptions.getClass())
                  .invoke(
                      linker,
                      describe(api("ValueLayout").getField("JAVA_LONG").get(null)),
                      noOptions);
    }
  }

  private static Object describe(Object longLayout) throws ReflectiveOperationException {
    Class<?> layout = api("MemoryLayout");
    Object[] parameters = (Object[]) Array.newInstance(layout, TYPE.parameterCount());
    Arrays.fill(parameters, longLayout);
    return api("FunctionDescriptor")
        .getMethod("of", layout, parameters.getClass())
        .invoke(null, longLayout, parameters);
  }

  private static Class<?> api(String name) throws ClassNotFoundException {
    return Class.forName(API + "." + name);
  }

  /** Calls a function of up to three integers or pointers, for its effect. */
  void call(String function, long... arguments) throws ReflectiveOperationException {
    Optional<?> symbol =
        (Optional<?>)
            api("SymbolLookup")
                .getMethod(INCUBATING ? "lookup" : "find", String.class)
                .invoke(symbols, function);
    Object address = symbol.orElseThrow(() -> new NoSuchMethodException(function));
    long[] all = Arrays.copyOf(arguments, TYPE.parameterCount());
    try {
      long unused = (long) downcall.invoke(address, all[0], all[1], all[2]);
    } catch (Throwable e) {
      throw new ReflectiveOperationException(function + " could not be called", e);
    }
  }

  /** Returns a {@code char *}, which is never freed. */
  static long string(byte[] text) {
    long address = JdkInternals.UNSAFE.allocateMemory(text.length + 1L);
    for (int i = 0; i <= text.length; i++) {
      JdkInternals.UNSAFE.putByte(address + i, i < text.length ? text[i] : 0);
    }
    return address;
  }

  /** Returns a {@code char **} that ends with null, and is never freed. */
  static long strings(List<byte[]> texts) {
    long size = JdkInternals.UNSAFE.addressSize();
    long address = JdkInternals.UNSAFE.allocateMemory((texts.size() + 1) * size);
    for (int i = 0; i <= texts.size(); i++) {
      JdkInternals.UNSAFE.putAddress(
          address + i * size, i < texts.size() ? string(texts.get(i)) : 0);
    }
    return address;
  }
}
