/** {@code --changed} and {@code --watch} for pytest, by the rule and the records of the runner. */
package dev.touchpaper.python.selection;
