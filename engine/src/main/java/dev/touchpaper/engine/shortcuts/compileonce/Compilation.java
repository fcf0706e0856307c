package dev.touchpaper.engine.shortcuts.compileonce;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/** What one source compiled to, and what that relied on. */
final class Compilation {
  private static final ClassLoader SPARK_LOADER = Compilation.class.getClassLoader();

  private final Map<String, byte[]> classFiles;
  private final List<Dependency> dependencies;
  private volatile @Nullable Class<?> shared;

  Compilation(Map<String, byte[]> classFiles, List<Dependency> dependencies) {
    this.classFiles = classFiles;
    this.dependencies = dependencies;
  }

  Map<String, byte[]> classFiles() {
    return classFiles;
  }

  boolean isValidFor(ClassLoader loader) {
    for (Dependency dependency : dependencies) {
      if (dependency.resolveIn(loader) == null) {
        return false;
      }
    }
    return true;
  }

  /**
   * The generated class, for a loader that it {@link #isValidFor}. Where it needs only what Spark's
   * own loader has, every session gets the same class, which the JIT has compiled already.
   */
  Class<?> load(String name, ClassLoader loader) {
    for (Dependency dependency : dependencies) {
      Class<?> used = dependency.resolveIn(loader);
      if (used == null || !isSparksOrAbove(used.getClassLoader())) {
        return define(name, loader);
      }
    }
    Class<?> type = shared;
    if (type == null) {
      type = define(name, SPARK_LOADER);
      shared = type;
    }
    return type;
  }

  @SuppressWarnings("ReferenceEquality") // Class loaders are compared by identity.
  private static boolean isSparksOrAbove(@Nullable ClassLoader loader) {
    ClassLoader each = SPARK_LOADER;
    while (each != null && each != loader) {
      each = each.getParent();
    }
    return each == loader;
  }

  private Class<?> define(String name, ClassLoader parent) {
    return new GeneratedLoader(classFiles, parent).loadOwn(name);
  }

  byte[] toBytes(List<String> lambdaNames) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CheckedOutputStream checked = new CheckedOutputStream(bytes, new CRC32());
    DataOutputStream out = new DataOutputStream(checked);
    out.writeUTF(String.join(" ", lambdaNames));
    out.writeInt(dependencies.size());
    for (Dependency dependency : dependencies) {
      out.writeUTF(dependency.className());
      out.writeUTF(String.join(" ", dependency.constants()));
      out.writeUTF(dependency.fingerprint());
    }
    out.writeInt(classFiles.size());
    for (Map.Entry<String, byte[]> classFile : classFiles.entrySet()) {
      out.writeUTF(classFile.getKey());
      out.writeInt(classFile.getValue().length);
      out.write(classFile.getValue());
    }
    out.writeInt((int) checked.getChecksum().getValue());
    return bytes.toByteArray();
  }

  static Compilation fromBytes(byte[] bytes, List<String> lambdaNames) throws IOException {
    int end = bytes.length - Integer.BYTES;
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, Math.max(0, end));
    if (end < 0 || ByteBuffer.wrap(bytes).getInt(end) != (int) checksum.getValue()) {
      throw new IOException("bad checksum");
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    List<String> earlierNames = readWords(in);
    List<Dependency> dependencies = new ArrayList<>();
    for (int i = in.readInt(); i > 0; i--) {
      dependencies.add(new Dependency(in.readUTF(), readWords(in), in.readUTF()));
    }
    Map<String, byte[]> classFiles = new HashMap<>();
    for (int i = in.readInt(); i > 0; i--) {
      String name = in.readUTF();
      byte[] classFile = in.readNBytes(in.readInt());
      classFiles.put(
          name,
          lambdaNames.isEmpty()
              ? classFile
              : LambdaNames.rename(classFile, earlierNames, lambdaNames));
    }
    return new Compilation(classFiles, dependencies);
  }

  private static List<String> readWords(DataInput in) throws IOException {
    String words = in.readUTF();
    return words.isEmpty() ? List.of() : List.of(words.split(" "));
  }
}
