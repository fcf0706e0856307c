/**
 * Worker JVMs, which run tests, javac or PySpark's gateway, and may stay warm between runs. This
 * jar is on the class path of the user's tests, so its libraries are shaded. Nothing here is public
 * API.
 */
package dev.touchpaper.daemon;
