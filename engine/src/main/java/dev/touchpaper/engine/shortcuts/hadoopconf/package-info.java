/**
 * The {@code hadoop-conf} shortcut. Hadoop parses the same XML defaults for each new {@code
 * Configuration}, and runs gzip once for each of a thousand settings whenever one is serialized.
 *
 * <p>Nothing observable changes because both are functions of their input alone. Only defaults that
 * come from a jar are remembered, and not once the table of deprecated keys has changed; a
 * serialized configuration has the same bytes as before.
 */
package dev.touchpaper.engine.shortcuts.hadoopconf;
