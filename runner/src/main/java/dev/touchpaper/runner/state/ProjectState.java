package dev.touchpaper.runner.state;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.CheckedFile;
import dev.touchpaper.core.cache.Key;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The files that the runner keeps for one project, in the cache. Any of them may be trimmed away,
 * so nothing may depend on two of them agreeing. One run at a time has it open.
 */
public final class ProjectState implements Closeable {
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

  CacheFolder cache() {
    return cache;
  }

  Path file(String name) {
    return cache.resolve(section, name);
  }

  public boolean has(String name) {
    return Files.exists(file(name));
  }

  /** Empty if the file is missing, damaged or of another format. */
  public Map<String, String> read(String name) {
    return CheckedFile.entriesIn(file(name));
  }

  public void write(String name, Map<String, String> entries) throws IOException {
    store(name, CheckedFile.of(entries));
  }

  /** What {@link #writeBytes} wrote. */
  public DataInputStream open(String name) throws IOException {
    return CheckedFile.open(file(name));
  }

  public void writeBytes(String name, byte[] content) throws IOException {
    store(name, CheckedFile.of(content));
  }

  private void store(String name, byte[] stored) throws IOException {
    if (!cache.write(file(name), stored)) {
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

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
