<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.touchpaper</groupId>
    <artifactId>touchpaper-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>touchpaper-core</artifactId>
  <name>Touchpaper core</name>
  <description>What every part shares: settings, the cache folder and starting a JVM. It is shipped inside the engine's jar.</description>

  <properties>
    <!-- Under a release number, javac warns of sun.misc and nothing can turn that off. -->
    <maven.compiler.release/>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
            <arg>-Xlint:-options</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- Only a javac of its own takes the flag that allows sun.misc without a warning. -->
              <fork>true</fork>
              <executable>${java.home}/bin/javac</executable>
              <compilerArgs combine.children="append">
                <arg>-XDignore.symbol.file</arg>
                <arg>--system=${system.jdk}</arg>
                <arg>-J-XX:VMOptionsFile=${project.basedir}/../.mvn/jvm.config</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <touchpaper.cache>${project.build.directory}/cache</touchpaper.cache>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
