package dev.touchpaper.gradle;

import org.gradle.api.provider.MapProperty;

/** The {@code touchpaper} block of a build script. */
public interface TouchpaperExtension {
  /** The engine's options, by name. */
  MapProperty<String, String> getOptions();
}
