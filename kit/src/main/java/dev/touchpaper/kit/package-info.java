/** What the JUnit and ScalaTest adapters share. It is no API of users': start at an adapter. */
package dev.touchpaper.kit;
