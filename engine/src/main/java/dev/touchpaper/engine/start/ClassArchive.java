package dev.touchpaper.engine.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.jvm.JavaLauncher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The class-data archive of one set of jars on one JDK, and the list of classes that runs have
 * loaded from them. The list goes by the jars' names alone, so it outlives the archive when a cache
 * is moved to another machine.
 */
final class ClassArchive {
  private static final String SECTION = "archives";

  /** The flags that decide whether a JVM can map an archive. */
  private static final Pattern LAYOUT_FLAG =
      Pattern.compile(
          "-Xmx.*|-XX:(MaxRAM.*|ObjectAlignment.*|[+-](Unlock\\w+|UseZGC|UseCompressed\\w+|UseCompact\\w+))");

  /**
   * What is known of an archive without opening it.
   *
   * @param classHashes the sorted hash codes of the names of all class files in the jars
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
  record Index(String classPath, int[] classHashes) {
    boolean mayHave(String classFile) {
      return Arrays.binarySearch(classHashes, classFile.hashCode()) >= 0;
    }
  }

  private final CacheFolder cache = CacheFolder.ofThisJvm();
  private final List<Path> jars;
  private final List<String> flags = new ArrayList<>();
  private final boolean besideAgents;
  private final String key;
  private final Path classList;

  /**
   * @param besideAgents whether an agent may transform or redefine classes in the JVMs that use it
   */
  ClassArchive(List<Path> jars, List<String> jvmFlags, boolean besideAgents) throws IOException {
    this.besideAgents = besideAgents;
    this.jars = jars;
    cache.hold(jars.get(0)); // Before its stamp is read, which shows that it is still there.
    for (String flag : jvmFlags) {
      if (LAYOUT_FLAG.matcher(flag).matches()) {
        flags.add(flag);
      }
    }
    Path jdk = Path.of(System.getProperty("java.home"), "lib", "modules");
    this.key =
        new Key().add(flags).add(besideAgents).addStamps(List.of(jdk)).addStamps(jars).toString();
    Key names = new Key().add(Runtime.version().feature());
    for (Path jar : jars.subList(1, jars.size())) { // The first is the overlay, named by a digest.
      names.add(String.valueOf(jar.getFileName()));
    }
    this.classList = cache.resolve(SECTION, names + ".classes");
    for (Path used : List.of(file(), classList)) {
      cache.hold(used);
    }
  }

  boolean isBesideAgents() {
    return besideAgents;
  }

  List<Path> jars() {
    return jars;
  }

  List<String> flags() {
    return flags;
  }

  Path file() {
    return cache.resolve(SECTION, key + ".jsa");
  }

  Path classList() {
    return classList;
  }

  /** See {@link Exclusions}. */
  Path hidingJar() {
    return cache.resolve(SECTION, key + ".jar");
  }

  /** What a JVM must be started with to make the archive, or to use it. */
  String classPath(int[] jarOrder) {
    List<Path> entries = new ArrayList<>(List.of(hidingJar()));
    for (int position : jarOrder) {
      entries.add(jars.get(position));
    }
    return JavaLauncher.classPath(entries);
  }

  private Path indexFile() {
    return cache.resolve(SECTION, key + ".index");
  }

  /**
   * Null unless there is an archive and it is whole. The JVM checks only an archive's header, and
   * crashes on other damage.
   */
  @Nullable Index verifiedIndex() throws IOException {
    if (!Files.exists(file()) || !Files.exists(indexFile()) || !Files.exists(hidingJar())) {
      return null;
    }
    ByteBuffer index = ByteBuffer.wrap(Files.readAllBytes(indexFile()));
    if (index.remaining() < Integer.BYTES || index.getInt() != checksum(file(), index.slice())) {
      cache.discardDamaged(file());
      return null;
    }
    int[] jarOrder = new int[jars.size()];
    int[] hashes = new int[index.remaining() / Integer.BYTES - jarOrder.length];
    index.asIntBuffer().get(jarOrder).get(hashes);
    return new Index(classPath(jarOrder), hashes);
  }

  void publish(Path draft, int[] jarOrder) throws IOException {
    int[] hashes = ClassPath.classesIn(jars).stream().mapToInt(String::hashCode).sorted().toArray();
    ByteBuffer index = ByteBuffer.allocate(Integer.BYTES * (1 + jarOrder.length + hashes.length));
    index.position(Integer.BYTES).asIntBuffer().put(jarOrder).put(hashes);
    index.putInt(0, checksum(draft, index.slice()));
    Files.deleteIfExists(indexFile());
    cache.publish(draft, file());
    cache.write(indexFile(), index.array());
  }

  private int checksum(Path archive, ByteBuffer index) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(Files.readAllBytes(hidingJar()));
    checksum.update(Long.toString(hidingJar().toFile().lastModified() / 1000).getBytes(UTF_8));
    checksum.update(index);
    // Reading in pieces, unlike mapping, keeps the archive out of this process's resident memory.
    ByteBuffer piece = ByteBuffer.allocateDirect(1 << 18);
    try (FileChannel channel = FileChannel.open(archive)) {
      while (channel.read(piece.clear()) > 0) {
        checksum.update(piece.flip());
      }
    }
    return (int) checksum.getValue();
  }
}
