/**
 * Shows where a run's time went. {@link dev.touchpaper.report.ReportFolder} is the way in; the rest
 * is internal.
 */
package dev.touchpaper.report;
