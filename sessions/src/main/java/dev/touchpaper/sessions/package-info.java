/** What the JUnit and pytest kits share. It is internal, and may change in any release. */
package dev.touchpaper.sessions;
