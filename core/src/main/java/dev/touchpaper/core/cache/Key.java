package dev.touchpaper.core.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.jvm.JdkInternals;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;

/** A digest of everything that a cache entry depends on; its {@code toString} is a file name. */
public final class Key {
  private static final int BYTES_IN_NAME = 16;

  private final MessageDigest digest = JdkInternals.sha256();

  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  public Key add(Object part) {
    digest.update(part.toString().getBytes(UTF_8));
    digest.update((byte) 0);
    return this;
  }

  /** Adds a file's content. */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  public Key addContent(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    return add("");
  }

  /**
   * Adds each file's path, size and second of change: what the JVM checks an archive by, and what
   * survives in an image's layers.
   */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  public Key addStamps(Collection<Path> files) throws IOException {
    for (Path file : files) {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      add(file).add(attributes.size()).add(attributes.lastModifiedTime().to(TimeUnit.SECONDS));
    }
    return this;
  }

  byte[] toBytes() {
    return digest.digest();
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(toBytes(), 0, BYTES_IN_NAME);
  }
}
