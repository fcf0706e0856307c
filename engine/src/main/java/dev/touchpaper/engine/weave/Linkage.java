package dev.touchpaper.engine.weave;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Checks that what a patch's own code calls is there in this Spark, Scala and Hadoop. The engine is
 * compiled against one Spark, and a {@link LinkageError} in the middle of a test would change its
 * verdict.
 */
final class Linkage {
  private final ClassFiles classFiles;

  Linkage(ClassFiles classFiles) {
    this.classFiles = classFiles;
  }

  void check(Patch patch) throws IOException, Mismatch {
    for (ClassNode type : patch.classes()) {
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction instanceof MethodInsnNode call && isLibrary(call.owner)) {
            ClassNode owner = requireMember(call.owner, call.name, call.desc);
            if (Modifier.isInterface(owner.access) != call.itf) {
              throw new Mismatch(call.owner + " is another kind of type");
            }
          } else if (instruction instanceof FieldInsnNode field && isLibrary(field.owner)) {
            requireMember(field.owner, field.name, field.desc);
          } else if (instruction instanceof TypeInsnNode use && isLibrary(use.desc)) {
            require(use.desc);
          }
        }
      }
    }
  }

  private static boolean isLibrary(String type) {
    return type.startsWith("org/") || type.startsWith("scala/") || type.startsWith("com/");
  }

  private ClassNode require(String name) throws IOException, Mismatch {
    ClassNode type = classFiles.outline(name);
    if (type == null) {
      throw new Mismatch(name + " is missing");
    }
    return type;
  }

  private ClassNode requireMember(String owner, String name, String descriptor)
      throws IOException, Mismatch {
    ClassNode type = require(owner);
    if (!hasMember(type, name, descriptor)) {
      throw new Mismatch(owner + "." + name + descriptor + " is missing");
    }
    return type;
  }

  private boolean hasMember(ClassNode type, String name, String descriptor)
      throws IOException, Mismatch {
    for (MethodNode method : type.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return !Modifier.isPrivate(method.access);
      }
    }
    for (FieldNode field : type.fields) {
      if (field.name.equals(name) && field.desc.equals(descriptor)) {
        return !Modifier.isPrivate(field.access);
      }
    }
    if (type.superName == null || name.equals("<init>")) {
      return false;
    }
    List<String> supertypes = new ArrayList<>(type.interfaces);
    supertypes.add(0, type.superName);
    for (String supertype : supertypes) {
      if (hasMember(require(supertype), name, descriptor)) {
        return true;
      }
    }
    return false;
  }
}
