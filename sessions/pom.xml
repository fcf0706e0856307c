<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>touchpaper-sessions</artifactId>
  <name>Touchpaper sessions</name>
  <description>Puts a Spark session back as it was, for the JUnit and pytest kits.</description>
  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.binary.version}</artifactId>
    </dependency>
  </dependencies>
</project>
