resolvers += Resolver.mavenLocal

addSbtPlugin("dev.touchpaper" % "sbt-touchpaper" % "0.1.0")
