<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-plugin-support</artifactId>
  <name>Touchpaper plugin support</name>
  <description>Turns the options of the Maven, Gradle and sbt plugins into JVM flags and a report.</description>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-daemon</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-report</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
