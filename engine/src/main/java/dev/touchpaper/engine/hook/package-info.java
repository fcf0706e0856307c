/**
 * How a shortcut names the Spark methods that it touches.
 *
 * <p>A hook is a public static method marked {@link dev.touchpaper.engine.hook.Before}, {@link
 * dev.touchpaper.engine.hook.Instead}, {@link dev.touchpaper.engine.hook.After}, {@link
 * dev.touchpaper.engine.hook.AfterCall} or {@link dev.touchpaper.engine.hook.Redirect}. Its targets
 * are written {@code package.Class#method}. A method name may end in {@code *}, to take in Scala's
 * lambda bodies, and may be followed by the start of its descriptor, to pick an overload. Every
 * target must be found, or the whole shortcut stands aside; a target that starts with {@code ?} is
 * an alternative, for code that differs by Spark line, and one of those is enough.
 *
 * <p>Hooks run only while a local Spark context does, unless marked {@link
 * dev.touchpaper.engine.hook.WithoutContext} or {@link dev.touchpaper.engine.hook.Always}.
 */
package dev.touchpaper.engine.hook;
