/**
 * The {@code source-text} shortcut. Code generation strips margins and comments from each fragment
 * of source, again at every level of nesting, with regular expressions and iterators of lines. At
 * DEBUG it also numbers and indents the whole for the log.
 *
 * <p>Nothing observable changes because one pass over the characters gives the same text.
 */
package dev.touchpaper.engine.shortcuts.sourcetext;
