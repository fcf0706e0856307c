package dev.touchpaper.junit;

/**
 * A location that both the test and the executors can reach. It is private to the test, or to the
 * class if a {@code @BeforeAll} method took it, and is deleted afterwards.
 */
public final class Scratch {
  private final String location;

  Scratch(String location) {
    this.location = location;
  }

  /** A path inside this location, for Spark's readers and writers. */
  public String path(String name) {
    return location + "/" + name;
  }

  /** The location itself. */
  @Override
  public String toString() {
    return location;
  }
}
