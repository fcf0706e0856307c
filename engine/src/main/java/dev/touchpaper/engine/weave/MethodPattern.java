package dev.touchpaper.engine.weave;

/** A hook's target or redirected call, in the notation of {@link dev.touchpaper.engine.hook}. */
record MethodPattern(String owner, String name, String descriptorStart, boolean alternative) {

  static MethodPattern parse(String text) {
    boolean alternative = text.startsWith("?");
    int hash = text.indexOf('#');
    int descriptor = text.contains("(") ? text.indexOf('(') : text.length();
    return new MethodPattern(
        text.substring(alternative ? 1 : 0, hash).replace('.', '/'),
        text.substring(hash + 1, descriptor),
        text.substring(descriptor),
        alternative);
  }

  boolean matches(String methodName, String descriptor) {
    boolean named =
        name.endsWith("*")
            ? methodName.startsWith(name.substring(0, name.length() - 1))
            : ClassFiles.hasSourceName(methodName, name);
    return named && descriptor.startsWith(descriptorStart);
  }

  @Override
  public String toString() {
    return owner.substring(owner.lastIndexOf('/') + 1) + "." + name;
  }
}
