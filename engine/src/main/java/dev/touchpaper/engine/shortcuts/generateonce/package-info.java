/**
 * The {@code generate-once} shortcut. Every task generates the source of its projections and
 * predicates again, only to find it in Spark's cache of compiled code. Delta Lake reads its log
 * with 50 tasks, and spends most of a small test on this.
 *
 * <p>Nothing observable changes because a projection is remembered only where its code follows from
 * what it is remembered by, and each caller still gets a new instance of it. For one that merely
 * copies columns, that is their positions, types and nullability. For any other it is every field
 * of the expressions, the settings in force and the stage; the expressions must be Spark's own, and
 * their code must refer to no object but strings.
 */
package dev.touchpaper.engine.shortcuts.generateonce;
