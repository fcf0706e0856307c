package dev.touchpaper.core.reflect;

/** Passes on an exception that Spark's code, which has no checked ones, must see unwrapped. */
public final class Rethrow {
  private Rethrow() {}

  /** Never returns; write {@code throw Rethrow.asIs(e)}. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T extends Throwable> RuntimeException asIs(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
