package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Binds a hook's parameter to the target's {@code this}. */
@Target(ElementType.PARAMETER)
public @interface Self {}
