package dev.touchpaper.runner.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;

/** What a class file says, read without loading it. */
public final class ClassFacts {
  private ClassFacts() {}

  /** The class without its code. */
  public static ClassNode outline(Path classFile) throws IOException {
    ClassNode type = new ClassNode();
    try {
      new ClassReader(Files.readAllBytes(classFile)).accept(type, ClassReader.SKIP_CODE);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IOException("cannot read the class file " + classFile + ": " + e, e);
    }
    return type;
  }

  /** How a nested class is declared. */
  public static Optional<InnerClassNode> nesting(ClassNode type) {
    return type.innerClasses.stream().filter(inner -> inner.name.equals(type.name)).findFirst();
  }

  /** A digest, for each class that other sources can name, of all that they can see of it. */
  public static Map<String, String> api(Collection<Path> classFiles) throws IOException {
    Map<String, String> api = new TreeMap<>();
    for (Path file : classFiles) {
      ClassNode type = outline(file);
      Optional<InnerClassNode> nesting = nesting(type);
      if (nesting.isPresent() && nesting.get().outerName == null) {
        continue; // Anonymous, or local to a method.
      }
      type.innerClasses = nesting.stream().toList();
      type.nestMembers = null;
      type.methods.removeIf(method -> (method.access & Opcodes.ACC_PRIVATE) != 0);
      type.methods.removeIf(method -> method.name.equals("<clinit>"));
      type.fields.removeIf(
          field -> (field.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0);
      ClassWriter out = new ClassWriter(0);
      type.accept(out);
      api.put(type.name, new Key().add(new String(out.toByteArray(), ISO_8859_1)).toString());
    }
    return api;
  }
}
