<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-report</artifactId>
  <name>Touchpaper report</name>
  <description>Turns the timing events of a run into advice, a summary, a page and JSON.</description>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
    </dependency>
  </dependencies>
</project>
