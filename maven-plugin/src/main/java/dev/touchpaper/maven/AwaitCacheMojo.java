package dev.touchpaper.maven;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.cache.ArchiveLock;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.settings.Option;
import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Waits for the archive that is built after a run, so that CI can save the cache. */
@Mojo(name = "wait", threadSafe = true)
public final class AwaitCacheMojo extends AbstractMojo {
  @Parameter(defaultValue = "${session}", readonly = true)
  @Nullable MavenSession session;

  @Override
  public void execute() {
    MavenSession build = requireNonNull(session);
    MavenProject project = build.getCurrentProject();
    Plugin plugin = project.getPlugin(EngineParticipant.KEY);
    String folder =
        plugin == null
            ? null
            : EngineParticipant.optionsOf(plugin, project, build).values().get(Option.CACHE);
    ArchiveLock.awaitBuilders(
        folder == null ? CacheFolder.ofThisJvm() : CacheFolder.in(Path.of(folder)));
  }
}
