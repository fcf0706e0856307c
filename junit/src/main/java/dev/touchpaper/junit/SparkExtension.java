package dev.touchpaper.junit;

import dev.touchpaper.engine.Engine;
import dev.touchpaper.kit.Scope;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;

/** Opens a {@link Scope} before any of the user's code runs, and injects parameters from it. */
final class SparkExtension
    implements TestInstancePreConstructCallback,
        BeforeAllCallback,
        BeforeEachCallback,
        ParameterResolver {
  static final String LOCK = "dev.touchpaper.junit.spark";

  /** By name, because the Spark Connect client has no such class. */
  private static final String CONTEXT_TYPE = "org.apache.spark.api.java.JavaSparkContext";

  SparkExtension() {
    Engine.install();
  }

  /** Makes what a constructor does part of its test, rather than of the class. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public void preConstructTestInstance(
      TestInstanceFactoryContext factory, ExtensionContext context) {
    Scopes.of(context).session();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    Scopes.of(context).session();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    Scopes.of(context).session();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == SparkSession.class
        || type == Scratch.class
        || type.getName().equals(CONTEXT_TYPE)
        || parameter.isAnnotated(Fixture.class);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Scope scope = Scopes.of(context);
    SparkSession session = scope.session();
    Class<?> type = parameter.getParameter().getType();
    Optional<Fixture> fixture = parameter.findAnnotation(Fixture.class);
    if (fixture.isPresent()) {
      return new Fixtures(scope).get(fixture.get().value(), Declarations.classesOf(context));
    } else if (type == Scratch.class) {
      return new Scratch(scope.scratch());
    }
    return type == SparkSession.class ? session : scope.javaContext();
  }
}
