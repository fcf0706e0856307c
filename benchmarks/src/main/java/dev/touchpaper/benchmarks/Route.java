package dev.touchpaper.benchmarks;

/** The ways of running a Maven project's tests that are compared. */
enum Route {
  /** Plain Spark. */
  MAVEN("mvn test"),
  RUN("touchpaper run -- mvn test"),
  RUN_FORKED("touchpaper run -- mvn test -DforkCount=2"),
  AGENT("mvn test, with the agent in argLine"),
  PLUGIN("mvn test, with the Maven plugin"),
  /** With the profile of the kit's tier for that size of data, and no agent. */
  KIT("mvn test, with the JUnit kit"),
  GRADLE("gradle test, with the Gradle plugin"),
  SBT("sbt test, with the sbt plugin"),
  RUNNER("touchpaper test --no-daemon"),
  WARM("touchpaper test, warm"),
  WARM_UNIT("touchpaper test --profile unit, warm");

  private final String title;

  Route(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  @Override
  public String toString() {
    return Labels.of(this);
  }
}
