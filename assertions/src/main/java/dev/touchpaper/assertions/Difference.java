package dev.touchpaper.assertions;

/**
 * How two sides differ.
 *
 * @param message an explanation that fits a terminal
 * @param expected the expected side of what differs, for a diff viewer
 * @param actual the actual side of what differs, line for line with {@code expected}
 */
public record Difference(String message, String expected, String actual) {}
