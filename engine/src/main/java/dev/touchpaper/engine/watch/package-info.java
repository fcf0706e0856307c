/** Tells who could see a query run, for the shortcuts that leave out what nobody would see. */
package dev.touchpaper.engine.watch;
