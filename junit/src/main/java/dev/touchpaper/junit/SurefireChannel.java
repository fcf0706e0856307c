package dev.touchpaper.junit;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.engine.Engine;
import java.io.IOException;
import java.util.ServiceLoader;
import org.apache.maven.surefire.api.booter.MasterProcessChannelDecoder;
import org.apache.maven.surefire.api.booter.MasterProcessChannelEncoder;
import org.apache.maven.surefire.api.fork.ForkNodeArguments;
import org.apache.maven.surefire.spi.MasterProcessChannelProcessorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Surefire fork fast start. Public only for {@link ServiceLoader}.
 *
 * <p>A fork looks for these factories just before it connects to Maven, which is the last moment at
 * which it can be restarted without losing a command. It then uses any factory that is not its own,
 * so this one hands every call to the one that it has displaced.
 */
public final class SurefireChannel implements MasterProcessChannelProcessorFactory {
  private @Nullable MasterProcessChannelProcessorFactory displaced;

  public SurefireChannel() {
    try {
      Engine.installWithFastStart();
    } catch (IllegalArgumentException mistypedOption) {
      // EngineInstaller throws it again, once Maven can be told.
    } catch (NoSuchMethodError olderAgent) {
      // An agent's engine comes before the kit's, and has seen to the restart.
    }
  }

  @Override
  public boolean canUse(String channel) {
    return true;
  }

  /** Chooses as Surefire does: the last that is not its own, or else its own for this channel. */
  @Override
  public void connect(String channel) throws IOException {
    MasterProcessChannelProcessorFactory own = null;
    for (var factory : ServiceLoader.load(MasterProcessChannelProcessorFactory.class)) {
      if (factory.getClass().getName().startsWith("org.apache.maven.surefire.booter.spi.")) {
        own = factory.canUse(channel) ? factory : own;
      } else if (!(factory instanceof SurefireChannel)) {
        displaced = factory;
      }
    }
    displaced = displaced == null ? own : displaced;
    displaced().connect(channel);
  }

  @Override
  public MasterProcessChannelDecoder createDecoder(ForkNodeArguments fork) throws IOException {
    return displaced().createDecoder(fork);
  }

  /** The same method in Surefire 3.0.0-M5. */
  public MasterProcessChannelDecoder createDecoder() throws ReflectiveOperationException {
    return (MasterProcessChannelDecoder) callDisplaced("createDecoder");
  }

  @Override
  public MasterProcessChannelEncoder createEncoder(ForkNodeArguments fork) throws IOException {
    return displaced().createEncoder(fork);
  }

  /** The same method in Surefire 3.0.0-M5. */
  public MasterProcessChannelEncoder createEncoder() throws ReflectiveOperationException {
    return (MasterProcessChannelEncoder) callDisplaced("createEncoder");
  }

  @Override
  public void close() throws IOException {
    displaced().close();
  }

  private Object callDisplaced(String method) throws ReflectiveOperationException {
    return MasterProcessChannelProcessorFactory.class.getMethod(method).invoke(displaced());
  }

  private MasterProcessChannelProcessorFactory displaced() {
    return requireNonNull(displaced, "Surefire has no factory for its channel");
  }
}
