package dev.touchpaper.engine.shortcuts.tasksettings;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.SelfCheck;
import java.lang.ref.WeakReference;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.internal.ReadOnlySQLConf;

/** Gives a task the view of its settings that it had before. */
public final class SettingsHooks {
  private static final String INTERNAL = "org.apache.spark.sql.internal.";

  /** A view refers to its task, which must be free to go when it has finished. */
  private static final IdentityMemo<WeakReference<ReadOnlySQLConf>> VIEWS = new IdentityMemo<>(256);

  private SettingsHooks() {}

  @Redirect(value = INTERNAL + "SQLConf$#get(", call = INTERNAL + "ReadOnlySQLConf#<init>")
  public static ReadOnlySQLConf viewOf(TaskContext task) {
    WeakReference<ReadOnlySQLConf> known = VIEWS.get(task);
    ReadOnlySQLConf view = known == null ? null : known.get();
    if (view == null) {
      view = new ReadOnlySQLConf(task);
      VIEWS.put(task, new WeakReference<>(view));
      return view;
    }
    Shortcut.TASK_SETTINGS.ran();
    if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.TASK_SETTINGS,
          "a task's settings",
          new ReadOnlySQLConf(task).settings(),
          view.settings());
    }
    return view;
  }
}
