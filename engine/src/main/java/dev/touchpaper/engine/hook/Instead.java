package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Lets the hook answer for the target method. The target runs as usual if the hook returns null or,
 * where the target returns nothing, false.
 */
@Target(ElementType.METHOD)
public @interface Instead {
  String[] value();
}
