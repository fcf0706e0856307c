package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The hook runs whether or not a local Spark context does. */
@Target(ElementType.METHOD)
public @interface Always {}
