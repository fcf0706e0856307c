<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Touchpaper Maven plugin</name>
  <description>Puts the engine under Surefire, Failsafe and scalatest-maven-plugin.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>dev.touchpaper</groupId>
      <artifactId>touchpaper-plugin-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.16.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <goalPrefix>touchpaper</goalPrefix>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
