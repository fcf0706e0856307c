package dev.touchpaper.engine.shortcuts.compileonce;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.SelfCheck;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.tree.ClassNode;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;
import org.jspecify.annotations.Nullable;

/** Answers as Janino's evaluator would, from an earlier compilation if there is a valid one. */
final class RememberingEvaluator extends ClassBodyEvaluator {
  private ClassLoader parent = ClassLoader.getSystemClassLoader();
  private String className = "";
  private String debugInformation = "";
  private @Nullable Compilation compilation;

  @Override
  public void setParentClassLoader(ClassLoader loader) {
    parent = loader;
    super.setParentClassLoader(loader);
  }

  @Override
  public void setClassName(String name) {
    className = name;
    super.setClassName(name);
  }

  @Override
  public void setDebuggingInformation(boolean source, boolean lines, boolean variables) {
    debugInformation = List.of(source, lines, variables).toString();
    super.setDebuggingInformation(source, lines, variables);
  }

  void recallOrCook(String fileName, String source) throws CompileException {
    // Spark asks for line numbers when it logs at DEBUG, and they are part of the bytecode.
    String input = debugInformation.isEmpty() ? source : debugInformation + fileName + source;
    compilation = Compilations.find(input, parent);
    if (compilation != null) {
      Shortcut.COMPILE_ONCE.ran();
      if (SelfCheck.ON) {
        cook(fileName, source);
        SelfCheck.compare(
            Shortcut.COMPILE_ONCE,
            "the bytecode of " + source,
            comparable(super.getBytecodes()),
            comparable(compilation.classFiles()));
      }
      return;
    }
    RecordingLoader recorder = new RecordingLoader(parent);
    super.setParentClassLoader(recorder);
    cook(fileName, source);
    compilation =
        new Compilation(Map.copyOf(super.getBytecodes()), recorder.dependenciesOf(source));
    Compilations.keep(input, compilation);
  }

  /** Janino adds bridge methods in the order that reflection lists them, which differs by JVM. */
  static Map<String, ByteBuffer> comparable(Map<String, byte[]> classFiles) {
    Map<String, ByteBuffer> byName = new TreeMap<>();
    classFiles.forEach((name, classFile) -> {
      ClassNode type = new ClassNode();
      new ClassReader(classFile).accept(type, 0);
      type.methods.sort(Comparator.comparing(method -> method.name + method.desc));
      ClassWriter sorted = new ClassWriter(0);
      type.accept(sorted);
      byName.put(name, ByteBuffer.wrap(sorted.toByteArray()));
    });
    return byName;
  }

  @Override
  public Map<String, byte[]> getBytecodes() {
    return compilation == null ? super.getBytecodes() : compilation.classFiles();
  }

  @Override
  public Class<?> getClazz() {
    return compilation == null ? super.getClazz() : compilation.load(className, parent);
  }
}
