/**
 * A Maven build, as the runner needs it. This jar is also the extension that records the build, so
 * what {@code extension} uses must not need any other jar. Nothing here is public API.
 */
package dev.touchpaper.build;
