<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sbt-touchpaper_2.12_1.0</artifactId>
  <name>Touchpaper sbt plugin</name>
  <description>Puts the engine under sbt's test tasks, forked or not.</description>

  <properties>
    <!-- sbt knows a plugin by these two. -->
    <scalaVersion>2.12</scalaVersion>
    <sbtVersion>1.0</sbtVersion>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-plugin-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>2.12.21</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-sbt</groupId>
      <artifactId>sbt</artifactId>
      <version>1.12.6</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
