package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Runs the hook when a call that the target method makes returns a value. The hook takes the value
 * as its first parameter, and returns the one to use. Unlike a {@link Redirect}, it is not on the
 * stack during the call.
 */
@Target(ElementType.METHOD)
public @interface AfterCall {
  String[] value();

  /** The method that is called, written like a target. */
  String call();
}
