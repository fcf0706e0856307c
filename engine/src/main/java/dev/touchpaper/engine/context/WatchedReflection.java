package dev.touchpaper.engine.context;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.function.Consumer;
import py4j.ClientServer;
import py4j.Gateway;
import py4j.GatewayServer;
import py4j.reflection.MethodInvoker;
import py4j.reflection.ReflectionEngine;

/** Py4J's way into the JVM, which also tells a watcher what Python calls and sets. */
final class WatchedReflection extends ReflectionEngine {
  private final Consumer<Member> watcher;

  private WatchedReflection(Consumer<Member> watcher) {
    this.watcher = watcher;
  }

  /**
   * @param server either kind of Py4J's, before its first connection
   */
  static void install(Object server, Consumer<Member> watcher) throws ReflectiveOperationException {
    Gateway gateway =
        server instanceof ClientServer pinned
            ? pinned.getJavaServer().getGateway()
            : ((GatewayServer) server).getGateway();
    Field engine = Gateway.class.getDeclaredField("rEngine");
    engine.setAccessible(true);
    engine.set(gateway, new WatchedReflection(watcher));
  }

  @Override
  public Object invoke(Object object, MethodInvoker invoker, Object[] parameters) {
    if (invoker.getMethod() != null) {
      watcher.accept(invoker.getMethod());
    }
    return super.invoke(object, invoker, parameters);
  }

  @Override
  public void setFieldValue(Object object, Field field, Object value) {
    watcher.accept(field);
    super.setFieldValue(object, field, value);
  }
}
