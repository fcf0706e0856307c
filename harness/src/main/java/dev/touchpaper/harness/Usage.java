package dev.touchpaper.harness;

import java.time.Duration;

/**
 * What a command cost.
 *
 * @param user CPU time of the command and of every descendant that its parent waited for
 * @param system as {@code user}, but in the kernel
 * @param peakBytes the largest sampled sum of resident memory over the process tree; zero where
 *     there is no Linux {@code /proc}
 */
public record Usage(Duration wall, Duration user, Duration system, long peakBytes) {}
