/**
 * The {@code scala-reflection} shortcut. Spark derives a Scala type's encoder afresh for every
 * {@code toDF}, and Spark 4 starts Scala's whole reflection library to find one singleton.
 *
 * <p>Nothing observable changes because an encoder is immutable, and depends only on the type, the
 * class loader, and the registered user-defined types and outer scopes. It is remembered by the
 * first two, and forgotten when the others change. Failures are not remembered, and neither is an
 * encoder that holds an instance of a user-defined type.
 */
package dev.touchpaper.engine.shortcuts.scalareflection;
