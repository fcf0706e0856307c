package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Binds a hook's parameter to the shortcuts that stood aside and their reasons, one to a line. */
@Target(ElementType.PARAMETER)
public @interface Declined {}
