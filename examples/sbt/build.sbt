name := "shop"
scalaVersion := "2.13.18"
resolvers += Resolver.mavenLocal

libraryDependencies ++= Seq(
  "org.apache.spark" %% "spark-sql" % "4.3.0" % Provided,
  "org.scalatest" %% "scalatest" % "3.2.20" % Test,
  "dev.touchpaper" %% "touchpaper-scalatest" % "0.1.0" % Test
)

Test / fork := true
Test / javaOptions := Seq("-Xmx2g")
