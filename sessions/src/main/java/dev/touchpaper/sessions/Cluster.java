package dev.touchpaper.sessions;

import dev.touchpaper.core.settings.Secrets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A master or Spark Connect URL. It may hold credentials, so only its address is ever printed. */
public record Cluster(String url) {
  private static final int CONNECT_MILLIS = 5_000;
  private static final int ANSWER_SECONDS = 60;
  private static final String CONNECT_PORT = "15002";

  /** Credentials come before an at sign, or among the parameters that follow the address. */
  private static final Pattern PARTS =
      Pattern.compile("((?:\\w+://)*)(?:([^;?]*|[^=]*)@)?([^/;?]*)(.*)", Pattern.DOTALL);

  private static final Pattern ADDRESS = Pattern.compile("(.+?)(?::(\\d{1,5}))?");

  public boolean isConnect() {
    return url.startsWith("sc://");
  }

  public boolean isLocal() {
    return url.matches("local(\\[.*])?");
  }

  public boolean isLoopback() {
    List<InetSocketAddress> addresses = addresses();
    return !addresses.isEmpty()
        && addresses.stream()
            .allMatch(a -> !a.isUnresolved() && a.getAddress().isLoopbackAddress());
  }

  /** Fails within seconds, where Spark would retry for minutes. */
  public void requireReachable() throws IOException {
    if (parts().group(2) != null) {
      // Spark would reject it too, and log the whole URL as it did.
      throw new IllegalArgumentException("Spark takes no user name or password in a URL.");
    }
    if (!isConnect() && !parts().group(4).isEmpty() && url.startsWith("spark://")) {
      throw new IllegalArgumentException("A standalone master's URL ends with its port.");
    }
    IOException failure = null;
    for (InetSocketAddress address : addresses()) {
      try (Socket socket = new Socket()) {
        socket.connect(address, CONNECT_MILLIS);
        return;
      } catch (IOException e) {
        failure = new IOException("nothing answers there (" + e + ").", e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Empty for managers such as YARN, whose own clients find and check the cluster. */
  private List<InetSocketAddress> addresses() {
    if (!isConnect() && !url.startsWith("spark://")) {
      return List.of();
    }
    return Stream.of(parts().group(3).split(",", -1)).map(this::address).toList();
  }

  private InetSocketAddress address(String hostAndPort) {
    Matcher address = ADDRESS.matcher(hostAndPort);
    if (!address.matches() || (address.group(2) == null && !isConnect())) {
      throw new IllegalArgumentException("the URL needs a host and a port.");
    }
    String port = Objects.requireNonNullElse(address.group(2), CONNECT_PORT);
    return new InetSocketAddress(address.group(1), Integer.parseInt(port));
  }

  /** Waits for something that a cluster in trouble would leave hanging. */
  public static <T> T await(String problem, Callable<T> request) {
    FutureTask<T> answer = new FutureTask<>(request);
    Thread thread = new Thread(answer, "touchpaper-cluster-check");
    thread.setDaemon(true);
    thread.start();
    try {
      return answer.get(ANSWER_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new IllegalStateException(String.valueOf(e.getCause()), e.getCause());
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "%s within %s seconds.".formatted(problem, ANSWER_SECONDS), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the wait was interrupted.", e);
    } finally {
      answer.cancel(/* mayInterruptIfRunning= */ true);
    }
  }

  /** The failure to report. It keeps its cause unless that might quote a credential. */
  public IllegalStateException unavailable(Exception cause) {
    String reason = Secrets.in(List.of(url)).hide(String.valueOf(cause.getMessage()));
    return new IllegalStateException(
        "Cannot run end-to-end tests on %s (the option touchpaper.cluster): %s"
            .formatted(this, reason),
        Secrets.hideIn(url).equals(url) ? cause : null);
  }

  private Matcher parts() {
    Matcher parts = PARTS.matcher(url);
    boolean unused = parts.matches(); // Every part is optional.
    return parts;
  }

  @Override
  public String toString() {
    return parts().group(1) + parts().group(3);
  }
}
