package dev.touchpaper.core.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The program that this process runs. */
public final class ProcessImage {
  /** The encoding of command lines, whatever {@code file.encoding} is. */
  public static final Charset ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding"));

  // These are the same on Linux, macOS and the BSDs.
  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int SIGQUIT = 3;

  private ProcessImage() {}

  /** The words of its command line after the first. */
  public static List<String> arguments() throws IOException {
    List<String> arguments = new ArrayList<>();
    for (byte[] word : rawArguments()) {
      arguments.add(new String(word, ENCODING));
    }
    return arguments;
  }

  private static List<byte[]> rawArguments() throws IOException {
    List<byte[]> words = new ArrayList<>();
    File linux = new File("/proc/self/cmdline");
    if (!linux.exists()) {
      return encoded(List.of(ProcessHandle.current().info().arguments().orElse(new String[0])));
    }
    // ProcessHandle gives up on Linux past 4096 bytes, and a Spark class path is longer.
    try (InputStream in = new FileInputStream(linux)) {
      for (String word : new String(in.readAllBytes(), ISO_8859_1).split("\0", -1)) {
        words.add(word.getBytes(ISO_8859_1));
      }
    }
    return words.subList(1, words.size() - 1);
  }

  public static boolean isReplaceable() {
    return Libc.isSupported();
  }

  /**
   * Runs a command in place of this JVM, as a shell's {@code exec} does. The process stays the
   * same, so its id, parent, signals, descriptors and exit code are the command's own. No shutdown
   * hook runs. Returns only if the command could not be started.
   *
   * @param environment variables to set on top of this process's own
   */
  public static void replace(List<String> command, Map<String, String> environment)
      throws IOException {
    if (!isReplaceable()) {
      return;
    }
    List<byte[]> words = withOwnArgumentsIntact(command);
    try {
      Libc libc = new Libc();
      for (Map.Entry<String, String> variable : environment.entrySet()) {
        if (!variable.getValue().equals(System.getenv(variable.getKey()))) {
          long name = Libc.string(variable.getKey().getBytes(ENCODING));
          libc.call("setenv", name, Libc.string(variable.getValue().getBytes(ENCODING)), 1);
        }
      }
      // The JDK leaves hundreds of jars open, and blocks this signal in all threads but one.
      for (int descriptor : JdkInternals.descriptorsOfOpenJars()) {
        libc.call("fcntl", descriptor, F_SETFD, FD_CLOEXEC);
      }
      libc.call("sigrelse", SIGQUIT);
      libc.call("execvp", Libc.string(words.get(0)), Libc.strings(words));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError ignored) {
      // This runtime has no linker: it was built without the module, or for another processor.
    }
  }

  /** Where the command ends as this process's does, it gets the bytes that decoding has lost. */
  private static List<byte[]> withOwnArgumentsIntact(List<String> command) throws IOException {
    List<byte[]> words = encoded(command);
    List<byte[]> own = rawArguments();
    for (int fromEnd = 1; fromEnd <= Math.min(own.size(), words.size()); fromEnd++) {
      byte[] raw = own.get(own.size() - fromEnd);
      if (!new String(raw, ENCODING).equals(command.get(words.size() - fromEnd))) {
        break;
      }
      words.set(words.size() - fromEnd, raw);
    }
    return words;
  }

  private static List<byte[]> encoded(List<String> words) {
    List<byte[]> encoded = new ArrayList<>();
    for (String word : words) {
      encoded.add(word.getBytes(ENCODING));
    }
    return encoded;
  }
}
