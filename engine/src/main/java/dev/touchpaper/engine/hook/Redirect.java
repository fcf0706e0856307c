package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Sends calls that the target method makes to the hook. The hook's leading parameters are the
 * call's receiver, if it has one, and its arguments.
 */
@Target(ElementType.METHOD)
public @interface Redirect {
  String[] value();

  /** The method or constructor ({@code #<init>}) that is called, written like a target. */
  String call();
}
