package dev.touchpaper.daemon.worker;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.NamePatterns;
import dev.touchpaper.daemon.protocol.Selection;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;

/** A {@link Selection}, in JUnit's terms. */
final class Filters {
  private Filters() {}

  static Filter<?>[] of(Message.Run request) {
    Selection selection = request.selection();
    List<Filter<?>> filters = new ArrayList<>();
    selection.includedTags().forEach(tags -> filters.add(TagFilter.includeTags(tags)));
    if (!selection.excludedTags().isEmpty()) {
      filters.add(TagFilter.excludeTags(selection.excludedTags()));
    }
    NamePatterns names = new NamePatterns(selection.names());
    PostDiscoveryFilter byName =
        test -> {
          String method = methodOf(test);
          String id = test.getUniqueId().toString();
          String className = request.classOf(id).orElse(request.classNames().get(0));
          return FilterResult.includedIf(
              !selection.exceptIds().contains(id)
                  && !selection.exceptMethods().contains(method)
                  && (selection.onlyMethod().isEmpty() || selection.onlyMethod().equals(method))
                  && names.match(className, method));
        };
    filters.add(byName);
    return filters.toArray(new Filter<?>[0]);
  }

  /** ScalaTest's tests have names, and no methods. */
  private static String methodOf(TestDescriptor test) {
    return test.getSource().orElse(null) instanceof MethodSource method
        ? method.getMethodName()
        : test.getDisplayName();
  }
}
