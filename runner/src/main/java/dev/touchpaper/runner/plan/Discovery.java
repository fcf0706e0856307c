package dev.touchpaper.runner.plan;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.daemon.protocol.NamePatterns;
import dev.touchpaper.runner.project.ClassFacts;
import dev.touchpaper.runner.project.TestModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** Finds a module's test classes from their class files, so that no worker has to start first. */
public final class Discovery {
  private static final String KIT = "Ldev/touchpaper/junit/";
  private static final Pattern TEST_ANNOTATION =
      Pattern.compile("Lorg/junit/.*Test(Factory|Template)?;");

  private final TestModule module;
  private final Map<String, Path> classes;
  private final Map<String, ClassNode> outlines = new HashMap<>();

  private Discovery(TestModule module) throws IOException {
    this.module = module;
    this.classes = Folders.classesIn(module.testFolders());
  }

  /**
   * The classes, in order of name.
   *
   * @param names patterns that take the place of the module's own, as Surefire's {@code -Dtest} do
   */
  public static List<TestClass> in(TestModule module, String names) throws IOException {
    NamePatterns patterns =
        names.isEmpty()
            ? new NamePatterns(module.includes(), module.excludes())
            : new NamePatterns(names);
    return new Discovery(module).matching(patterns);
  }

  private List<TestClass> matching(NamePatterns patterns) throws IOException {
    Set<String> matched = new TreeSet<>(classes.keySet());
    matched.removeIf(name -> !patterns.match(name, null));
    List<TestClass> found = new ArrayList<>();
    for (String name : matched) {
      ClassNode type = outline(name);
      boolean runsWithOuter =
          ClassFacts.nesting(type)
              .filter(inner ->
                  inner.outerName == null
                      || ((inner.access & Opcodes.ACC_STATIC) == 0
                          && matched.contains(inner.outerName)))
              .isPresent();
      boolean mayHaveTests =
          !module.junitParameters().equals(TestModule.SCALATEST_ALONE) || mayBeSuite(type);
      if (mayHaveTests
          && !runsWithOuter
          && (type.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) == 0) {
        found.add(describe(type));
      }
    }
    return found;
  }

  /** ScalaTest goes by a class's supertypes, and those in libraries are not read here. */
  private boolean mayBeSuite(ClassNode type) throws IOException {
    List<String> supertypes = new ArrayList<>(type.interfaces);
    supertypes.add(type.superName);
    boolean may =
        type.visibleAnnotations != null
            && type.visibleAnnotations.stream().anyMatch(each -> each.desc.endsWith("/WrapWith;"));
    for (String name : supertypes) {
      may |=
          classes.containsKey(name) ? mayBeSuite(outline(name)) : !name.matches("(java|scala)/.*");
    }
    return may;
  }

  private TestClass describe(ClassNode type) throws IOException {
    List<AnnotationNode> annotations = new ArrayList<>();
    addAnnotations(type.name, new HashSet<>(), annotations);
    boolean endToEnd = type.interfaces.contains("dev/touchpaper/scalatest/SparkEndToEndSuite");
    StringJoiner settings = new StringJoiner(" ");
    for (AnnotationNode annotation : annotations) {
      endToEnd |=
          annotation.desc.equals(KIT + "SparkEndToEndTest;")
              || (annotation.desc.endsWith("/Tag;")
                  && List.of("value", TestClass.END_TO_END_TAG).equals(annotation.values));
      if (annotation.desc.startsWith(KIT + "Spark")) {
        settings.add(annotation.desc + annotation.values);
      }
    }
    List<String> methods =
        type.methods.stream()
            .filter(method ->
                method.visibleAnnotations != null
                    && method.visibleAnnotations.stream()
                        .anyMatch(each -> TEST_ANNOTATION.matcher(each.desc).matches()))
            .map(method -> method.name)
            .distinct()
            .toList();
    String folder = type.name.substring(0, type.name.lastIndexOf('/') + 1);
    return new TestClass(
        module,
        type.name.replace('/', '.'),
        type.sourceFile == null ? type.name : folder + type.sourceFile,
        methods,
        endToEnd,
        settings.toString());
  }

  /** A class's own, its supertypes', and those on the project's own annotations. */
  private void addAnnotations(String name, Set<String> seen, List<AnnotationNode> found)
      throws IOException {
    if (!classes.containsKey(name) || !seen.add(name)) {
      return;
    }
    ClassNode type = outline(name);
    for (AnnotationNode annotation :
        Objects.requireNonNullElse(type.visibleAnnotations, List.<AnnotationNode>of())) {
      found.add(annotation);
      addAnnotations(Type.getType(annotation.desc).getInternalName(), seen, found);
    }
    addAnnotations(type.superName, seen, found);
    for (String implemented : type.interfaces) {
      addAnnotations(implemented, seen, found);
    }
  }

  private ClassNode outline(String name) throws IOException {
    ClassNode type = outlines.get(name);
    if (type == null) {
      type = ClassFacts.outline(requireNonNull(classes.get(name)));
      outlines.put(name, type);
    }
    return type;
  }
}
