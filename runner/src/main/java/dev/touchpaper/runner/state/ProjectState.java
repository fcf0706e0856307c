package dev.touchpaper.runner.state;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * The files that the runner keeps for one project, in the cache. Any of them may be trimmed away,
 * so nothing may depend on two of them agreeing. One run at a time has it open.
 */
public final class ProjectState implements Closeable {
  /** The first thing in each file. Whatever has another is as good as missing. */
  static final String FORMAT = "1";

  private static final String PROJECTS = "projects";

  private final CacheFolder cache;
  private final String section;
  private final FileChannel lock;

  public ProjectState(CacheFolder cache, Path project, Consumer<String> notes) throws IOException {
    this.cache = cache;
    String key = new Key().add(project).toString();
    section = PROJECTS + "/" + key;
    cache.hold(cache.resolve(section, ""));
    try {
      lock = cache.openLock("project-" + key);
    } catch (IOException e) {
      throw new IOException("the cache in " + cache.path() + " cannot be written; use --cache", e);
    }
    if (lock.tryLock() == null) {
      notes.accept("Waiting for another run of this project");
      lock.lock();
    }
  }

  Path file(String name) {
    return cache.resolve(section, name);
  }

  public boolean has(String name) {
    return Files.exists(file(name));
  }

  /** Empty if the file is missing, damaged or of another format. */
  public Map<String, String> read(String name) {
    try (DataInputStream in = open(name)) {
      Map<String, String> entries = new TreeMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        entries.put(in.readUTF(), in.readUTF());
      }
      return entries;
    } catch (IOException e) {
      return new TreeMap<>();
    }
  }

  public void write(String name, Map<String, String> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(entries.size());
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      out.writeUTF(entry.getKey());
      out.writeUTF(entry.getValue());
    }
    writeBytes(name, bytes.toByteArray());
  }

  /** What {@link #writeBytes} wrote. */
  public DataInputStream open(String name) throws IOException {
    byte[] file = Files.readAllBytes(file(name));
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
    if (!in.readUTF().equals(FORMAT) || in.readLong() != checksum(file, in.available())) {
      throw new IOException("another format, or damaged");
    }
    return in;
  }

  public void writeBytes(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(FORMAT);
    out.writeLong(checksum(content, content.length));
    out.write(content);
    if (!cache.write(file(name), bytes.toByteArray())) {
      delete(name); // An older one would be taken for the truth.
    }
  }

  public void delete(String name) throws IOException {
    Files.deleteIfExists(file(name));
  }

  /** Deletes what it can of a file that must not be left in the cache, whoever's it is. */
  public void deleteInEveryProject(String name) {
    File[] projects = cache.resolve(PROJECTS, "").toFile().listFiles();
    for (File project : Objects.requireNonNullElse(projects, new File[0])) {
      new File(project, name).delete();
    }
  }

  private static long checksum(byte[] bytes, int tail) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, bytes.length - tail, tail);
    return checksum.getValue();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
