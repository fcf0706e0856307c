package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.reflect.Session;
import dev.touchpaper.engine.support.Library;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.QueryContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import scala.Product;
import scala.Tuple2;

/**
 * Adds a plan to a digest, field by field, with its generated ids renumbered in order of
 * appearance. Spark's canonical forms and plan strings will not do: they drop names, reorder
 * operands and cut long lists.
 */
final class PlanDigest extends ValueDigest {
  /** Only the analyzer reads the first three. The last is a note that constant folding makes. */
  private static final Set<String> IDLE_TAGS =
      Set.of("dataset_id", "plan_id", "hidden_output", "FAILED_TO_EVALUATE");

  /** The classes whose parameters of type {@code long} are generated ids, by kind of id. */
  private static final Map<String, String> NUMBERED =
      Map.of(
          "CTERelationDef", "CTE",
          "CTERelationRef", "CTE",
          "UnionLoop", "CTE",
          "UnionLoopRef", "CTE",
          "LambdaVariable", "loop variable",
          "CommonExpressionId", "common expression");

  /** The classes that an encoder's expressions may call, and whose methods are pure. */
  private static final Pattern CALLABLE =
      Pattern.compile(
          "[a-z]+|java\\.lang\\.(Object|String|Boolean|Byte|Short|Integer|Long|Float|Double)"
              + "|java\\.(math|time)\\.\\w+|java\\.sql\\.(Date|Timestamp)|java\\.util\\.(List|Map)"
              + "|scala\\.(Tuple\\d+|Option|(math|collection)\\..*)"
              + "|org\\.apache\\.spark\\.(sql\\.Row|(sql\\.catalyst\\.util|(sql|unsafe)\\.types)\\..*)");

  private static final Field TAGS =
      Stream.of(TreeNode.class.getDeclaredFields())
          .filter(field -> field.getName().equals("tags") || field.getName().equals("_tags"))
          .findAny()
          .orElseThrow();

  static {
    TAGS.setAccessible(true);
  }

  private final QueryKey key;
  private final Map<List<Object>, Integer> ids = new HashMap<>();
  private final IdentityHashMap<Object, String> schemas = new IdentityHashMap<>();

  /**
   * While a built-in function's replacement is being added, the operands, which have been added
   * already. The rest of it is Spark's own doing, and matters only for the settings that it holds.
   */
  private final List<List<Expression>> replacing = new ArrayList<>();

  PlanDigest(Digest out, QueryKey key) {
    super(out);
    this.key = key;
  }

  @Override
  void addForeign(Object value) throws NotReusable {
    throw new NotReusable(
        (value instanceof BaseRelation ? Purity.SOURCES : Purity.USER_CODE).description,
        value.getClass());
  }

  @Override
  void addOther(Object value) throws NotReusable {
    if (value instanceof TreeNode<?> node) {
      addNode(node);
    } else if (value instanceof ExprId id) {
      addId(id.jvmId(), id.id());
    } else if (value instanceof DataType type) {
      addType(type);
    } else if (value instanceof Metadata metadata) {
      if (metadata.contains("__file_source_metadata_col")) {
        throw new NotReusable(Purity.SURROUNDINGS.description + ": _metadata");
      }
      add(metadata.map());
    } else if (value instanceof QueryContext) {
      out.add(0); // It says where in the source an error is, and errors are never stored.
    } else if (value instanceof CatalogTable table) {
      add(table.stats()); // The analyzer has put all else that matters into the plan.
    } else if (value instanceof Class<?> type) {
      addCallable(type);
    } else if (!addInput(value)) {
      addCaseClass(value);
    }
  }

  private boolean addInput(Object value) throws NotReusable {
    if (value instanceof RDD<?> rdd) {
      RddInputs.add(rdd, this);
    } else if (value instanceof BaseRelation relation) {
      key.files.add(relation, this);
    } else if (value instanceof CachedRDDBuilder builder) {
      out.add(key.use(builder));
    } else if (value instanceof SparkSession session) {
      out.add(SettingsDigest.digestOf(new Session(session).settings()));
    } else {
      return false;
    }
    return true;
  }

  private void addNode(TreeNode<?> node) throws NotReusable {
    if (replacing.isEmpty()) {
      requirePure(node);
    } else if (addOperand(node)) {
      return;
    }
    addTags(node);
    if (node instanceof NamedLambdaVariable variable) {
      // Its name comes from a counter, and its value is scratch space.
      addAll(List.of(variable.dataType(), variable.nullable(), variable.exprId()));
    } else if (node instanceof InheritAnalysisRules) {
      // Its other parameters are kept only to be printed.
      add(((RuntimeReplaceable) node).replacement());
    } else {
      addFields(node);
      add(Members.get(node, "otherCopyArgs"));
      if (node instanceof RuntimeReplaceable function) {
        replacing.add(Scala.list(node, "children", Expression.class));
        add(function.replacement());
        replacing.remove(replacing.size() - 1);
      } else if (node instanceof InMemoryRelation relation) {
        add(relation.statsOfPlanToCache());
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // An equal node may hold other settings.
  private boolean addOperand(TreeNode<?> node) throws NotReusable {
    List<Expression> operands = replacing.get(replacing.size() - 1);
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) == node) {
        out.add(i + 1L);
        return true;
      }
    }
    out.add(0);
    return false;
  }

  private static void requirePure(TreeNode<?> node) throws NotReusable {
    Class<?> type = node.getClass();
    Purity purity = Purity.of(type.getName()).orElse(Purity.UNEXAMINED);
    if (purity == Purity.PURE) {
      purity =
          switch (type.getSimpleName()) {
            case "Rand", "Randn" ->
                Members.get(node, "hideSeed").equals(true) ? Purity.RANDOM : purity;
            case "Sample" ->
                Members.get(node, "seed").equals(scala.Option.empty()) ? Purity.RANDOM : purity;
            case "Cast" -> ClockHooks.takesTodaysDate((Expression) node) ? Purity.CLOCK : purity;
            case "StaticInvoke" ->
                Members.get(node, "functionName").equals("now") ? Purity.CLOCK : purity;
            default -> purity;
          };
    }
    if (purity != Purity.PURE) {
      throw new NotReusable(purity.description, type);
    }
  }

  private void addTags(TreeNode<?> node) throws NotReusable {
    Map<String, Object> byName = new TreeMap<>();
    try {
      Object tags = TAGS.get(node);
      if (tags != null) {
        for (Tuple2<?, ?> tag : Scala.elements(tags, Tuple2.class)) {
          byName.put(((TreeNodeTag<?>) tag._1()).name(), tag._2());
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    byName.keySet().removeAll(IDLE_TAGS);
    addAll(byName.keySet());
    addAll(byName.values());
  }

  private void addType(DataType type) throws NotReusable {
    if (type instanceof UserDefinedType) {
      throw new NotReusable("a user-defined type", type.getClass());
    } else if (type instanceof StructType) {
      // One wide schema is in many attributes.
      String digest = schemas.get(type);
      if (digest == null) {
        PlanDigest schema = new PlanDigest(new Digest(), key);
        schema.addFields((Product) type);
        digest = schema.out.finish();
        schemas.put(type, digest);
      }
      out.add(digest);
    } else if (type instanceof Product product) {
      addFields(product);
    } else {
      out.add(type.json()); // A string type with a collation is no case class.
    }
  }

  private void addCallable(Class<?> type) throws NotReusable {
    Class<?> element = type;
    while (element.isArray()) {
      element = element.getComponentType();
    }
    if (replacing.isEmpty()
        && !(Library.contains(element) && CALLABLE.matcher(element.getName()).matches())) {
      throw new NotReusable(Purity.USER_CODE.description, element);
    }
    out.add(type.getName());
  }

  private void addCaseClass(Object value) throws NotReusable {
    String name = value.getClass().getName();
    if (value instanceof Product product
        && (name.startsWith("scala.")
            || name.startsWith("org.apache.spark.sql.catalyst.")
            || name.startsWith("org.apache.spark.sql.types."))) {
      addFields(product);
    } else if (replacing.isEmpty()) {
      throw new NotReusable(Purity.UNEXAMINED.description, value.getClass());
    }
  }

  private void addFields(Product product) throws NotReusable {
    String kindOfId = NUMBERED.get(product.getClass().getSimpleName());
    int count = product.productArity();
    for (int i = 0; i < count; i++) {
      Object field = product.productElement(i);
      if (kindOfId != null && field instanceof Long id) {
        addId(kindOfId, id);
      } else {
        add(field);
      }
    }
    if (kindOfId == null && !product.getClass().getName().startsWith("scala.")) {
      try {
        addAll(CapturedState.of(product));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private void addId(Object kind, long id) throws NotReusable {
    out.add(ids.computeIfAbsent(List.of(kind, id), unseen -> ids.size()));
  }
}
