package dev.touchpaper.engine.shortcuts.scalalambdas;

import static java.lang.invoke.MethodType.methodType;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/** Stands in for the JDK's bootstrap method of serializable lambdas, which all of Scala's are. */
public final class LambdaLinker {
  private LambdaLinker() {}

  /** Applies to the classes that have not yet made a lambda. */
  public static void install() {
    MethodType bootstrap =
        methodType(CallSite.class, Lookup.class, String.class, MethodType.class, Object[].class);
    try {
      JdkInternals.replaceMethodHandleConstant(
          LambdaMetafactory.class,
          "altMetafactory",
          MethodHandles.lookup().findStatic(LambdaLinker.class, "link", bootstrap));
    } catch (ReflectiveOperationException | RuntimeException e) {
      Notices.note(Shortcut.SCALA_LAMBDAS.id() + " stood aside: " + e);
    }
  }

  /** Takes what {@link LambdaMetafactory#altMetafactory} does. */
  static CallSite link(Lookup host, String method, MethodType factory, Object... arguments)
      throws LambdaConversionException, ReflectiveOperationException {
    LambdaClass lambda = LambdaClass.describe(host, method, factory, arguments);
    if (lambda == null) {
      return LambdaMetafactory.altMetafactory(host, method, factory, arguments);
    }
    Shortcut.SCALA_LAMBDAS.ran();
    Lookup defined =
        host.defineHiddenClass(
            lambda.classFile(), true, Lookup.ClassOption.NESTMATE, Lookup.ClassOption.STRONG);
    return new ConstantCallSite(
        defined.findStatic(defined.lookupClass(), LambdaClass.FACTORY, factory));
  }
}
