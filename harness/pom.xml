<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-harness</artifactId>
  <name>Touchpaper harness</name>
  <description>Runs test suites in child JVMs, for the benchmarks and the conformance checks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-verify</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
