package dev.touchpaper.conformance.probes;

import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.Logger;

/**
 * Sets properties that the JDK reads only once, as late as Surefire does, and prints which of them
 * held.
 */
public final class LateSettings {
  private LateSettings() {}

  public static void main(String[] arguments) throws IOException {
    File settings = new File("late.properties");
    System.setProperty("user.timezone", "Asia/Kathmandu");
    System.setProperty("user.language.format", "tr");
    System.setProperty("java.io.tmpdir", ".");
    System.setProperty("java.net.preferIPv4Stack", "true");
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "37");
    System.setProperty("java.security.properties", settings.getPath());
    System.setProperty("java.util.logging.config.file", settings.getPath());
    Files.writeString(settings.toPath(), "late=held\n.level=FINEST\n");

    System.out.println("zone: " + TimeZone.getDefault().getID());
    System.out.println("language: " + Locale.getDefault(Locale.Category.FORMAT).getLanguage());
    Path temporary = Files.createTempFile("late", null);
    System.out.println("temporary files: " + temporary.getParent());
    Files.delete(temporary);
    System.out.println("IPv6: " + hasIpv6());
    System.out.println("parallelism: " + ForkJoinPool.getCommonPoolParallelism());
    System.out.println("security: " + Security.getProperty("late"));
    System.out.println("logging: " + Logger.getLogger("").getLevel());
  }

  private static boolean hasIpv6() throws IOException {
    try {
      SocketChannel.open(StandardProtocolFamily.INET6).close();
      return true;
    } catch (UnsupportedOperationException e) {
      return false;
    }
  }
}
