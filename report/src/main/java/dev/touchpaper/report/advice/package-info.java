/**
 * Finds waste, with a class for each kind. Whether something is waste depends on what ran and how
 * often, not on how long it took, so a busy machine gets the same advice as an idle one.
 */
package dev.touchpaper.report.advice;
