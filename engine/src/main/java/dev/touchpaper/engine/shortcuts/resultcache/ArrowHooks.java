package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Rethrow;
import dev.touchpaper.engine.hook.Redirect;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.python.PythonRDD$;
import org.apache.spark.sql.execution.arrow.ArrowConverters$;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/**
 * PySpark's {@code toPandas} and {@code toArrow}, whose result is a stream of Arrow batches. Spark
 * runs that one action on a thread of its own.
 */
public final class ArrowHooks {
  private static final ThreadLocal<@Nullable Copying> STREAM = new ThreadLocal<>();

  private ArrowHooks() {}

  @Redirect(
      value = {
        ActionHooks.DATASET_3 + "collectAsArrowToPython(",
        ActionHooks.DATASET_4 + "collectAsArrowToPython("
      },
      call = "org.apache.spark.api.python.PythonRDD$#serveToStream")
  public static Object[] serve(
      PythonRDD$ server, String threadName, Function1<OutputStream, BoxedUnit> writer) {
    return server.serveToStream(
        threadName,
        socket -> {
          Copying stream = new Copying(socket);
          STREAM.set(stream);
          try {
            writer.apply(stream);
          } finally {
            STREAM.remove();
          }
          if (stream.action != null) {
            stream.action.computed(stream);
          }
          return BoxedUnit.UNIT;
        });
  }

  static void executing(Action action) {
    Copying stream = STREAM.get();
    if (stream != null) {
      stream.action = action;
    }
  }

  /** Returns false if this thread's action is of another kind. */
  static boolean send(byte[] stored) {
    Copying stream = STREAM.get();
    try {
      if (stream != null) {
        stream.write(stored);
      }
    } catch (IOException e) {
      throw Rethrow.asIs(e);
    }
    return stream != null;
  }

  /** The stream has the batches in the order that their tasks ended, and then their true order. */
  static List<ByteBuffer> batchesOf(byte[] stream) {
    List<ByteBuffer> arrived = new ArrayList<>();
    Iterator<byte[]> batches =
        ArrowConverters$.MODULE$.getBatchesFromStream(
            Channels.newChannel(new ByteArrayInputStream(stream)));
    while (batches.hasNext()) {
      arrived.add(ByteBuffer.wrap(batches.next()));
    }
    List<ByteBuffer> inOrder = new ArrayList<>();
    for (int i = arrived.size(); i > 0; i--) {
      inOrder.add(arrived.get(ByteBuffer.wrap(stream).getInt(stream.length - i * Integer.BYTES)));
    }
    return inOrder;
  }

  private static final class Copying extends FilterOutputStream implements Action.Result {
    private final ByteArrayOutputStream copy = new ByteArrayOutputStream();
    private long size;
    @Nullable Action action;

    Copying(OutputStream socket) {
      super(socket);
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      size += length;
      if (size <= Entry.LARGEST_RESULT) {
        copy.write(bytes, offset, length);
      }
    }

    @Override
    public byte[] toBytes() throws NotReusable {
      if (size > Entry.LARGEST_RESULT) {
        throw Entry.tooLarge();
      }
      return copy.toByteArray();
    }
  }
}
