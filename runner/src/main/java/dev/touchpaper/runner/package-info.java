/**
 * {@code touchpaper test}. The command's own process plans the run and reports it; tests, and the
 * Java compiler, run in worker JVMs that may outlive it. Nothing here is public API.
 */
package dev.touchpaper.runner;
