package dev.touchpaper.daemon.protocol;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One end of a connection between the command and a worker. */
public final class Link implements AutoCloseable {
  private final SocketChannel socket;

  public Link(SocketChannel socket) {
    this.socket = socket;
  }

  public static Link to(Path socket) throws IOException {
    return new Link(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
  }

  public synchronized void send(Message message) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(new byte[Integer.BYTES]);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    }
    // The channel's own streams share a lock, so that a write would wait for a read.
    ByteBuffer frame = ByteBuffer.wrap(bytes.toByteArray());
    frame.putInt(0, frame.limit() - Integer.BYTES);
    while (frame.hasRemaining()) {
      socket.write(frame);
    }
  }

  /** Waits for the next message. Null means that the other end has gone. */
  public @Nullable Message receive() {
    try {
      byte[] frame = read(read(Integer.BYTES).getInt(0)).array();
      return (Message) new ObjectInputStream(new ByteArrayInputStream(frame)).readObject();
    } catch (IOException | ClassNotFoundException e) {
      return null;
    }
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    while (buffer.hasRemaining()) {
      if (socket.read(buffer) < 0) {
        throw new EOFException();
      }
    }
    return buffer;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
