package dev.touchpaper.engine.serial;

/** The first byte of each element of the compact form. */
final class Tag {
  static final byte NULL = 0;

  /** The number of an object that came earlier. */
  static final byte SEEN = 1;

  /** The id of a {@link Shape}, and then an instance of it. */
  static final byte OBJECT = 2;

  /** The id of a {@link Shape}, standing for its class. */
  static final byte CLASS = 3;

  /** A length, and that many bytes that a {@code writeObject} method wrote. */
  static final byte BLOCK = 4;

  /** The fields of one class, among what its {@code writeObject} method wrote. */
  static final byte FIELDS = 5;

  /** The end of what a {@code writeObject} method wrote. */
  static final byte END = 6;

  /** Starts a message. Java serialization starts with 0xAC. */
  static final byte MAGIC = 'T';

  private Tag() {}
}
