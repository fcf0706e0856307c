package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Runs the hook when the target method returns normally. If the target returns a value, the hook
 * takes it as its first parameter and returns the value to use.
 */
@Target(ElementType.METHOD)
public @interface After {
  String[] value();
}
