/** What {@code touchpaper doctor} says: what keeps a project from full speed, and the fixes. */
package dev.touchpaper.report.doctor;
