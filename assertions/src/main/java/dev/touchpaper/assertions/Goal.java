package dev.touchpaper.assertions;

/** What a comparison has to establish. */
enum Goal {
  EQUALITY,
  /** Actual rows that nothing expects are allowed. */
  CONTAINMENT
}
