/**
 * The {@code python-rows} shortcut. PySpark pickles the list given to {@code createDataFrame}, and
 * for every action has a Python worker unpickle it and pickle it again in batches of another size.
 *
 * <p>Nothing observable changes because the RDD stays in the lineage, with the same partitions, and
 * the next step reads batches of any size. The pytest plugin names such RDDs, and only those whose
 * values are of Python's own types, which no worker could fail on, and only where they were pickled
 * and Spark's own worker could have started.
 */
package dev.touchpaper.engine.shortcuts.pythonrows;
