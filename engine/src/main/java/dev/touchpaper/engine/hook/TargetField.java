package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Binds a hook's parameter to a field of the target, by the name that it has in the source. */
@Target(ElementType.PARAMETER)
public @interface TargetField {
  String value();
}
