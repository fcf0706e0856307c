package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Binds a hook's parameter to the target's argument at this position, counted from 0. */
@Target(ElementType.PARAMETER)
public @interface Arg {
  int value();
}
