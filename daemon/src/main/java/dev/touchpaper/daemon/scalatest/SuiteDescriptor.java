package dev.touchpaper.daemon.scalatest;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.scalatest.Suite;

/** A suite, with a child for each test that it has declared and that no filter has taken out. */
final class SuiteDescriptor extends AbstractTestDescriptor {
  final Suite suite;
  final List<String> declared;

  SuiteDescriptor(UniqueId engine, Class<?> type, Suite suite) {
    super(engine.append("suite", type.getName()), type.getName(), ClassSource.from(type));
    this.suite = suite;
    declared = listOf(suite.testNames());
    scala.collection.immutable.Map<String, scala.collection.immutable.Set<String>> tags =
        suite.tags();
    for (String name : declared) {
      addTest(name, tags.contains(name) ? listOf(tags.apply(name)) : List.of());
    }
  }

  private static List<String> listOf(scala.collection.Iterable<String> texts) {
    List<String> list = new ArrayList<>();
    for (scala.collection.Iterator<String> each = texts.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return list;
  }

  /** JUnit takes no blank name. */
  static String nameOf(String test) {
    return test.isBlank() ? "'" + test + "'" : test;
  }

  UniqueId idOf(String test) {
    return getUniqueId().append("test", nameOf(test));
  }

  void addTest(String name, List<String> tags) {
    addChild(
        new AbstractTestDescriptor(idOf(name), nameOf(name)) {
          @Override
          public Type getType() {
            return Type.TEST;
          }

          @Override
          public Set<TestTag> getTags() {
            return tags.stream()
                .filter(TestTag::isValid)
                .map(TestTag::create)
                .collect(Collectors.toSet());
          }
        });
  }

  @Override
  public Type getType() {
    return Type.CONTAINER;
  }

  /** One that declares none may have nested suites, or a {@code run} of its own. */
  @Override
  public boolean mayRegisterTests() {
    return declared.isEmpty();
  }
}
