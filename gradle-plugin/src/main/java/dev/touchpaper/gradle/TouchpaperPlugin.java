package dev.touchpaper.gradle;

import dev.touchpaper.core.launch.TestJvm;
import dev.touchpaper.plugins.PluginOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gradle.api.Action;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;

/** Puts the engine under each of a project's test tasks. */
public final class TouchpaperPlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    TouchpaperExtension extension =
        project.getExtensions().create("touchpaper", TouchpaperExtension.class);
    ProjectOptions options =
        new ProjectOptions(
            extension.getOptions(),
            project.getProviders().gradlePropertiesPrefixedBy("touchpaper."),
            project.getProjectDir(),
            project.getRootDir());
    Provider<Reports> reports =
        project
            .getGradle()
            .getSharedServices()
            .registerIfAbsent("touchpaper-" + Reports.class.hashCode(), Reports.class, spec -> {});

    project
        .getTasks()
        .withType(Test.class)
        .configureEach(test -> {
          test.usesService(reports);
          test.getInputs().property("touchpaper", project.provider(options::thatATestCanSee));
          // A report is of a run, so the tests cannot be up to date or come from the build cache.
          test.getOutputs().upToDateWhen(task -> options.resolve().report().isEmpty());
          test.doFirst(new AddEngine(options, reports));
        });

    project
        .getPluginManager()
        .withPlugin(
            "java",
            java ->
                project
                    .getTasks()
                    .register(
                        TestJvm.TASK,
                        describe -> {
                          Test test = project.getTasks().named("test", Test.class).get();
                          describe.setDescription(
                              "Compiles the tests, and tells touchpaper test how to run them.");
                          describe.notCompatibleWithConfigurationCache("It reads the test task.");
                          describe.dependsOn(test.getTaskDependencies());
                          describe.doLast(task ->
                              System.out.println(TestTask.describe(test, options).toLine()));
                        }));
  }

  /**
   * The flags are added as the task runs. They would otherwise be among its inputs, with paths of
   * this machine, and would come after the build's own agents.
   */
  private static final class AddEngine implements Action<Task> {
    private final ProjectOptions options;
    private final Provider<Reports> reports;

    AddEngine(ProjectOptions options, Provider<Reports> reports) {
      this.options = options;
      this.reports = reports;
    }

    @Override
    public void execute(Task task) {
      Test test = (Test) task;
      PluginOptions resolved = options.resolve();
      resolved.report().ifPresent(report -> reports.get().prepare(report));
      List<String> flags = new ArrayList<>(resolved.jvmFlags());
      flags.addAll(Objects.requireNonNullElse(test.getJvmArgs(), List.of()));
      test.setJvmArgs(flags);
    }
  }
}
