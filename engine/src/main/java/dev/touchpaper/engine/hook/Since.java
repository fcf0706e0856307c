package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The hook is for this Spark line, such as {@code "4.0"}, and the later ones. */
@Target(ElementType.METHOD)
public @interface Since {
  String value();
}
