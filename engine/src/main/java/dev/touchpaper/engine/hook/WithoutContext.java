package dev.touchpaper.engine.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The hook also runs while there is no Spark context, as in a test of an encoder or expression. */
@Target(ElementType.METHOD)
public @interface WithoutContext {}
