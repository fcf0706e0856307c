/**
 * The {@code context-release} shortcut. Spark keeps each stopped context reachable, about a
 * megabyte of it, which every later collection then has to go through.
 *
 * <p>Nothing observable changes because only what can never be used again is let go: the class
 * loaders of a stopped executor, and idle threads of the pools that start a new one for each job.
 */
package dev.touchpaper.engine.shortcuts.contextrelease;
