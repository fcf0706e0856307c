/** What the pytest plugin calls. It is internal, and may change in any release. */
package dev.touchpaper.python;
