package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Runs the hook when the target method is entered. */
@Target(ElementType.METHOD)
public @interface Before {
  String[] value();
}
