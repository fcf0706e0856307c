package dev.touchpaper.daemon.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Which of a project's classes name which others. */
final class ClassGraph implements CodeGraph {
  private static final int UTF8_CONSTANT = 1;

  /** A class's name, on its own, in a descriptor or in a string. */
  private static final Pattern NAME = Pattern.compile("[^\\s;:<>()\\[\\],'\"=#]+");

  private final Map<String, Path> classes;
  private final Map<String, Set<String>> mentions = new HashMap<>();

  ClassGraph(Map<String, Path> classes) {
    this.classes = classes;
  }

  @Override
  public Path fileOf(String name) {
    return requireNonNull(classes.get(name));
  }

  @Override
  public Set<String> mentionedBy(String name) throws IOException {
    Set<String> found = mentions.get(name);
    if (found == null) {
      found = new HashSet<>();
      byte[] classFile = read(name);
      ClassReader reader = new ClassReader(classFile);
      for (int i = 1; i < reader.getItemCount(); i++) {
        int start = reader.getItem(i);
        if (start > 0 && classFile[start - 1] == UTF8_CONSTANT) {
          String text = new String(classFile, start + 2, reader.readUnsignedShort(start), UTF_8);
          for (Matcher word = NAME.matcher(text); word.find(); ) {
            addClass(word.group().replace('.', '/'), found);
          }
        }
      }
      mentions.put(name, found);
    }
    return found;
  }

  /** In a descriptor, a name follows any primitive types and an L. */
  private void addClass(String word, Set<String> found) {
    for (String name : List.of(word, word.substring(word.indexOf('L') + 1))) {
      if (classes.containsKey(name)) {
        found.add(name);
      }
    }
  }

  /** By static fields, and static collections, that the tests' own classes name. */
  @Override
  public Set<String> filledBy(List<String> tests, Set<String> accessed) throws IOException {
    Set<String> holders = new HashSet<>();
    for (String name : accessed.stream().filter(each -> isPartOf(tests, each)).toList()) {
      ClassNode type = new ClassNode();
      new ClassReader(read(name)).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction instanceof FieldInsnNode field
              && (field.getOpcode() == Opcodes.PUTSTATIC
                  || (field.getOpcode() == Opcodes.GETSTATIC
                      && field.desc.startsWith("Ljava/util/")))) {
            holders.add(field.owner);
          }
        }
      }
    }
    holders.retainAll(classes.keySet());
    return holders;
  }

  private static boolean isPartOf(List<String> tests, String name) {
    return tests.stream().anyMatch(outer -> name.equals(outer) || name.startsWith(outer + "$"));
  }

  private byte[] read(String name) throws IOException {
    return Files.readAllBytes(fileOf(name));
  }
}
