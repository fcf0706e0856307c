package dev.touchpaper.daemon.worker;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Watches a run's own code for calls that change a library, or the JDK, for the JVM's life: Java's
 * in its class files, and Python's as they come.
 */
final class LastingCalls {
  /** A static method that is named like this, and returns nothing, can only store its argument. */
  private static final Pattern SETTER =
      Pattern.compile(
          "(set|add|remove|(un|de)?register|(un)?install|define|login|use|enable|disable|configure)"
              + "([A-Z].*)?|.*_\\$eq");

  /** Setters that change only their argument, their thread, or something that a worker resets. */
  private static final Pattern HARMLESS_SETTER =
      Pattern.compile(
          """
          java/lang/System\\.set(Properties|In|Out|Err) | java/util/(TimeZone|Locale|Arrays)\\..*
          | java/lang/(Thread|reflect/Array)\\..* | org/apache/(logging/)?log4j/.* | org/slf4j/MDC\\..*
          | org/apache/spark/sql/.*\\.set(Active|Default)Session | org/apache/hadoop/(mapred|fs/).*
          | org/apache/parquet/.* | org/apache/commons/.* | dev/touchpaper/.*
          | org/apache/spark/sql/catalyst/trees/(PySpark)?CurrentOrigin\\$?\\..*
          """,
          Pattern.COMMENTS);

  /** Those with a lasting effect that are not static setters. */
  private static final Pattern OTHERS =
      Pattern.compile(
          """
          .*\\.(addShutdownHook|registerMBean) | java/lang/(System|Runtime)\\.load(Library)?
          | java/security/Security\\.(addProvider|insertProviderAt) | sun/misc/Signal\\.handle
          | java/util/logging/(Logger|Handler|LogManager)\\.(set|add|remove|reset|read|update).*
          | org/apache/spark/.*(SQLConf\\$?\\.build(Static)?Conf|/ConfigBuilder\\.<init>)
          """,
          Pattern.COMMENTS);

  private final Set<String> projectClasses;

  private volatile @Nullable String found;

  /**
   * @param projectClasses by internal name; their static state ends with the run
   */
  LastingCalls(Set<String> projectClasses) {
    this.projectClasses = projectClasses;
  }

  /** Says which call there was, if there was one. */
  Optional<String> obstacle() {
    return Optional.ofNullable(found)
        .map(member -> member.substring(member.lastIndexOf('/') + 1))
        .map(member -> "its tests use " + member + ", whose effect lasts as long as the JVM");
  }

  /** Notes a method that Python calls, or a field that it sets. */
  void note(Member member) {
    String owner = member.getDeclaringClass().getName().replace('.', '/');
    boolean isStatic = Modifier.isStatic(member.getModifiers());
    if (member instanceof Method method) {
      noteCall(owner, method.getName(), isStatic, method.getReturnType() == void.class);
    } else if (member instanceof Field && isStatic) {
      noteWrite(owner, member.getName());
    }
  }

  /** Notes all that a class might call, whether or not it did. */
  void scan(Path classFile) throws IOException {
    MethodVisitor code =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            noteCall(owner, name, opcode == Opcodes.INVOKESTATIC, descriptor.endsWith(")V"));
          }

          @Override
          public void visitInvokeDynamicInsn(
              String name, String descriptor, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
              if (argument instanceof Handle target) {
                boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
                noteCall(
                    target.getOwner(), target.getName(), isStatic, target.getDesc().endsWith(")V"));
              }
            }
          }

          @Override
          public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (opcode == Opcodes.PUTSTATIC) {
              noteWrite(owner, name);
            }
          }
        };
    new ClassReader(Files.readAllBytes(classFile))
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return code;
              }
            },
            ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  private void noteCall(String owner, String name, boolean isStatic, boolean isVoid) {
    String member = owner + "." + name;
    boolean isOnScalaObject = owner.endsWith("$");
    boolean isSetter =
        (isStatic || isOnScalaObject)
            && isVoid
            && SETTER.matcher(name).matches()
            && !HARMLESS_SETTER.matcher(member).matches();
    if (!projectClasses.contains(owner) && (isSetter || OTHERS.matcher(member).matches())) {
      found = member;
    }
  }

  private void noteWrite(String owner, String field) {
    if (!projectClasses.contains(owner)) {
      found = owner + "." + field;
    }
  }
}
