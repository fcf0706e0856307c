<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-kit</artifactId>
  <name>Touchpaper kit</name>
  <description>The shared Spark, its reset and its fixtures, under the JUnit and ScalaTest adapters.</description>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-assertions</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-sessions</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.binary.version}</artifactId>
    </dependency>
  </dependencies>
</project>
