package dev.touchpaper.engine.shortcuts.resultcache;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * The expressions and logical operators of every supported Spark, but for commands, by what their
 * values depend on. Each list gives a package under {@code org.apache.spark.sql}, and then classes.
 *
 * <p>A pure one is a function of its fields, its input rows and their partitioning, and the
 * settings. {@link PlanDigest} looks closer at the few that are so only for some fields, and {@link
 * ClockHooks} notices a cast that reads the clock.
 */
public enum Purity {
  PURE(
      "what is pure",
      """
      catalyst.expressions: Abs Acos Acosh Add AddMonths AesDecrypt Alias And ArrayAggregate
        ArrayAppend ArrayBinarySearch ArrayCompact ArrayContains ArrayDistinct ArrayExcept
        ArrayExists ArrayFilter ArrayForAll ArrayInsert ArrayIntersect ArrayJoin ArrayMax ArrayMin
        ArrayPosition ArrayPrepend ArrayRemove ArrayRepeat ArraySize ArraySort ArrayTransform
        ArrayUnion ArraysOverlap ArraysZip Ascii Asin Asinh AssertTrue AtLeastNNonNulls Atan Atan2
        Atanh AttributeReference BRound Base32 Base64 Between Bin BinaryPad BinaryPredicate
        BitLength BitmapAndAgg BitmapBitPosition BitmapBucketNumber BitmapConstructAgg BitmapCount
        BitmapOrAgg BitwiseAnd BitwiseCount BitwiseGet BitwiseNot BitwiseOr BitwiseXor
        BloomFilterMightContain BoundReference CaseWhen Cast CastTimestampNTZToLong Cbrt Ceil
        CheckOverflow CheckOverflowInSum CheckOverflowInTableInsert Chr Coalesce Collate Collation
        CollationAwareMurmur3Hash CollationAwareXxHash64 CollationKey Collations
        CommonExpressionDef CommonExpressionRef Concat ConcatWs Contains Conv ConvertTimezone Cos
        Cosh Cot CounterDiff CounterDiffWithStartTime Crc32 CreateArray CreateMap
        CreateNamedStruct Csc CsvToStructs Cube CumeDist CurrentRow$ CurrentTimeZone DateAdd
        DateAddInterval DateAddYMInterval DateDiff DateFormatClass DateFromUnixDate DateSub
        DatetimeSub DayName DayOfMonth DayOfWeek DayOfYear DecimalAddNoOverflowCheck
        DecimalDivideWithOverflowCheck DecimalSubtractNoOverflowCheck Decode DenseRank
        DirectShufflePartitionID Divide DivideDTInterval DivideInterval DivideYMInterval DropField
        EWM ElementAt Elt Empty2Null Encode EndsWith EqualNull EqualNullSafe EqualTo EulerNumber
        Exists Exp Explode Expm1 Extract ExtractANSIIntervalDays ExtractANSIIntervalHours
        ExtractANSIIntervalMinutes ExtractANSIIntervalMonths ExtractANSIIntervalSeconds
        ExtractANSIIntervalYears ExtractIntervalDays ExtractIntervalHours ExtractIntervalMinutes
        ExtractIntervalMonths ExtractIntervalSeconds ExtractIntervalYears Factorial FindInSet
        Flatten Floor FormatNumber FormatString FromUTCTimestamp FromUnixTime GeneratorOuter Get
        GetArrayItem GetArrayStructFields GetJsonObject GetMapValue GetStructField GetTimestamp
        GreaterThan GreaterThanOrEqual Greatest Grouping GroupingID GroupingSets Hex HiveHash
        HllSketchEstimate HllUnion Hmac Hour HoursOfTime Hypot ILike If In InSet InSubquery
        InitCap Inline IntegralDivide IsNaN IsNotNull IsNotUnknown$$anon$2 IsNull
        IsUnknown$$anon$1 IsValidUTF8 JaroWinkler JsonObjectKeys JsonTable JsonToStructs JsonTuple
        KnownFloatingPointNormalized KnownNotContainsNull KnownNotNull KnownNullable Lag
        LambdaFunction LastDay LastNonNull LateralColumnAliasReference LateralSubquery Lead Least
        Left Length LengthOfJsonArray LessThan LessThanOrEqual Levenshtein Like LikeAll LikeAny
        ListQuery Literal Log Log10 Log1p Log2 Logarithm Lower Luhncheck MakeDTInterval MakeDate
        MakeDecimal MakeInterval MakeTime MakeTimestamp MakeTimestampFromDateTime MakeTimestampLTZ
        MakeTimestampLTZNanos MakeTimestampNTZ MakeTimestampNTZNanos MakeValidUTF8 MakeYMInterval
        MapConcat MapContainsKey MapEntries MapFilter MapFromArrays MapFromEntries MapKeys MapSort
        MapValues MapZipWith Mask Md5 MicrosToTimestamp MillisToTimestamp Minute MinutesOfTime
        MonotonicallyIncreasingID Month MonthName MonthsBetween MultiCommutativeOp
        MultiGetJsonObject Multiply MultiplyDTInterval MultiplyInterval MultiplyYMInterval
        Murmur3Hash NTile NaNvl NamePlaceholder$ NamedLambdaVariable NanosToTimestamp NextDay Not
        NotLikeAll NotLikeAny NthValue NullIf NullIfResult NullIfZero NullIndex Nvl Nvl2
        OctetLength Or OuterReference OuterScopeReference Overlay ParseToDate ParseToTimestamp
        ParseUrl PercentRank Pi PipeExpression PipeOperator Pmod PosExplode Pow
        PreciseTimestampConversion Quarter Quote RLike RaiseError Rand Randn Rank RegExpCount
        RegExpExtract RegExpExtractAll RegExpInStr RegExpReplace RegExpSubStr Remainder
        ReplicateRows ResolvedCollation Reverse Right Rint Rollup Round RoundCeil RoundFloor
        RowNumber SQLKeywords ScalarSubquery SchemaOfCsv SchemaOfJson Sec Second
        SecondWithFraction SecondWithFractionNanos SecondsOfTime SecondsOfTimeWithFraction
        SecondsToTimestamp SemiStructuredExtract Sentences Sequence SessionWindow Sha1 Sha2
        ShiftLeft ShiftRight ShiftRightUnsigned Signum Sin Sinh Size Slice SortArray SortOrder
        SortPrefix SoundEx SparkPartitionID SparkVersion SpecifiedWindowFrame SplitPart Sqrt Stack
        StartsWith StringDecode StringInstr StringInstrWithOccurrence StringLPad StringLocate
        StringRPad StringRepeat StringReplace StringSpace StringSplit StringSplitSQL StringToMap
        StringTranslate StringTrim StringTrimBoth StringTrimLeft StringTrimRight StructsToCsv
        StructsToJson Substring SubstringIndex Subtract SubtractDates SubtractTimes
        SubtractTimestamps Tan Tanh ThetaDifference ThetaIntersection ThetaSketchEstimate
        ThetaUnion TimeAdd TimeAddInterval TimeBucket TimeDiff TimeFromMicros TimeFromMillis
        TimeFromSeconds TimeToMicros TimeToMillis TimeToSeconds TimeTrunc TimeWindow TimestampAdd
        TimestampAddInterval TimestampAddYMInterval TimestampDiff ToBinary ToCharacter ToDegrees
        ToJavaArray ToNumber ToPrettyString ToRadians ToTime ToUTCTimestamp ToUnixTimestamp
        TransformKeys TransformValues TruncDate TruncTimestamp TryAdd TryAesDecrypt TryDivide
        TryElementAt TryEval TryMakeInterval TryMakeTimestamp TryMakeTimestampFromDateTime TryMod
        TryMultiply TryParseUrl TrySubtract TryToBinary TryToNumber TryUrlDecode TryValidateUTF8
        TupleDifferenceDouble TupleDifferenceInteger TupleDifferenceThetaDouble
        TupleDifferenceThetaInteger TupleIntersectionDouble TupleIntersectionInteger
        TupleIntersectionThetaDouble TupleIntersectionThetaInteger TupleSketchEstimateDouble
        TupleSketchEstimateInteger TupleSketchSummaryDouble TupleSketchSummaryInteger
        TupleSketchThetaDouble TupleSketchThetaInteger TupleUnionDouble TupleUnionInteger
        TupleUnionThetaDouble TupleUnionThetaInteger TypeOf TypedNullLiteral UnBase32 UnBase64
        UnaryMinus UnaryPositive UnboundedFollowing$ UnboundedPreceding$ Unhex UnixDate UnixMicros
        UnixMillis UnixNanos UnixSeconds UnixTimestamp Unnest UnscaledValue UnspecifiedFrame$
        UpCast UpdateFields Upper UrlDecode UrlEncode ValidateUTF8 VectorAvg
        VectorCosineSimilarity VectorInnerProduct VectorL2Distance VectorNorm VectorNormalize
        VectorSum WeekDay WeekOfYear WidthBucket WindowExpression WindowSpecDefinition WindowTime
        With WithField XxHash64 Year YearOfWeek ZeroIfNull ZipWith
      catalyst.expressions.aggregate: AggregateExpression AnyValue ApproxCountDistinctForIntervals
        ApproximatePercentile Average BitAndAgg BitOrAgg BitXorAgg BloomFilterAggregate BoolAnd
        BoolOr CollectList CollectSet CollectTopK CollectUnion Corr Count CountIf
        CountMinSketchAgg CovPopulation CovSample First HistogramNumeric HllSketchAgg HllUnionAgg
        HyperLogLogPlusPlus Kurtosis Last ListAgg Max MaxBy MaxMinByK Median Min MinBy Mode NoOp$
        PandasCovar PandasKurtosis PandasMode PandasProduct PandasSkewness PandasStddev
        PandasVariance Percentile PercentileCont PercentileDisc PivotFirst Product RegrAvgX
        RegrAvgY RegrCount RegrIntercept RegrR2 RegrReplacement RegrSXX RegrSXY RegrSYY RegrSlope
        Skewness StddevPop StddevSamp Sum ThetaIntersectionAgg ThetaSketchAgg ThetaUnionAgg
        TupleIntersectionAggDouble TupleIntersectionAggInteger TupleSketchAggDouble
        TupleSketchAggInteger TupleUnionAggDouble TupleUnionAggInteger VariancePop VarianceSamp
      catalyst.expressions.objects: AssertNotNull ExternalMapToCatalyst GetExternalRowField Invoke
        LambdaVariable MapObjects NewInstance StaticInvoke UnwrapOption ValidateExternalType
        WrapOption
      catalyst.expressions.st: ST_AsBinary ST_GeogFromWKB ST_GeomFromWKB ST_SetSrid ST_Srid
      catalyst.expressions.variant: IsValidVariant IsVariantNull ParseJson SchemaOfVariant
        SchemaOfVariantAgg ToVariantObject UnwrapVariantCastError VariantArrayAppend VariantDelete
        VariantExplode VariantGet VariantInsert VariantSet VariantStripNulls
      catalyst.plans.logical: Aggregate AsOfJoin CTERelationDef CTERelationRef Deduplicate
        Distinct Except Expand Filter Generate GlobalLimit Intersect Join LateralJoin LimitAll
        LocalLimit LocalRelation Offset OneRowRelation Project Range RebalancePartitions
        Repartition RepartitionByExpression ResolvedHint Sample SerializeFromObject Sort
        SubqueryAlias Tail Transpose Union UnionLoop UnionLoopRef View Window WithCTE
      execution: ExternalRDD LogicalRDD
      execution.columnar: InMemoryRelation
      execution.datasources: LogicalRelation
      execution.stat: CollectFrequentItems
      """),

  USER_CODE(
      "code that is not Spark's",
      """
      catalyst.expressions: ApplyFunctionExpression ExternalUserDefinedFunction PrettyPythonUDF
        PythonUDAF PythonUDF PythonUDTF ScalaUDF TransformExpression TranspiledPythonUDF
        TranspiledUDFParameter UnwrapUDT UserDefinedGenerator
      catalyst.expressions.aggregate: V2Aggregator
      catalyst.expressions.objects: DecodeUsingSerializer EncodeUsingSerializer InitializeJavaBean
      catalyst.plans.logical: AppendColumns AppendColumnsWithObject ArrowEvalPython
        ArrowEvalPythonUDTF BatchEvalPython BatchEvalPythonUDTF CoGroup DeserializeToObject
        FlatMapCoGroupsInArrow FlatMapCoGroupsInPandas FlatMapGroupsInArrow FlatMapGroupsInPandas
        FlatMapGroupsInPandasWithState FlatMapGroupsInR FlatMapGroupsInRWithArrow
        FlatMapGroupsWithState MapElements MapGroups MapInArrow MapInPandas MapPartitions
        MapPartitionsExternalUDF MapPartitionsInR MapPartitionsInRWithArrow PythonMapInArrow
        PythonWorkerLogs ScriptTransformation TransformWithState TransformWithStateInPandas
        TransformWithStateInPySpark TypedFilter
      execution.aggregate: ComplexTypedAggregateExpression ScalaAggregator ScalaUDAF
        SimpleTypedAggregateExpression
      """),

  CLOCK(
      "the clock",
      """
      catalyst.expressions: CurrentBatchTimestamp CurrentDate CurrentTime CurrentTimestamp
        CurrentTimestampNanos LocalTimestamp LocalTimestampNanos Now
      """),

  RANDOM(
      "a random source",
      """
      catalyst.expressions: AesEncrypt ApproxTopKEstimate KllSketchGetNBigint KllSketchGetNDouble
        KllSketchGetNFloat KllSketchGetQuantileBigint KllSketchGetQuantileDouble
        KllSketchGetQuantileFloat KllSketchGetRankBigint KllSketchGetRankDouble
        KllSketchGetRankFloat KllSketchMergeBigint KllSketchMergeDouble KllSketchMergeFloat
        KllSketchToStringBigint KllSketchToStringDouble KllSketchToStringFloat RandStr Shuffle
        Uniform Uuid
      catalyst.expressions.aggregate: ApproxTopK ApproxTopKAccumulate ApproxTopKCombine
        KllMergeAggBigint KllMergeAggDouble KllMergeAggFloat KllSketchAggBigint KllSketchAggDouble
        KllSketchAggFloat
      """),

  SURROUNDINGS(
      "what depends on, or acts on, the query's surroundings",
      """
      catalyst.expressions: CallMethodViaReflection CurrentCatalog CurrentDatabase CurrentPath
        CurrentUser CursorReference InputFileBlockLength InputFileBlockStart InputFileName
        PrintToStderr SchemaOfXml StructsToXml TryReflect VariableReference XmlToStructs
      catalyst.expressions.xml: XPathBoolean XPathDouble XPathFloat XPathInt XPathList XPathLong
        XPathShort XPathString
      catalyst.plans.logical: CollectMetrics CommandResult
      """),

  SOURCES(
      "a source that is not a plain file",
      """
      catalyst.catalog: HiveTableRelation
      execution.datasources.v2: DataSourceV2Relation DataSourceV2ScanRelation
      """),

  UNEXAMINED(
      "what is not known to be pure",
      """
      catalyst.analysis: CdcAssertCommitTimestampNotNull CurrentNamespace$ ExecuteImmediateQuery
        ExpressionWithUnresolvedIdentifier GeneralParameterizedQuery GetColumnByOrdinal
        GetViewColumnByNameAndOrdinal LazyExpression MultiAlias NameParameterizedQuery
        NamedParameter NamedStreamingRelation PlanWithUnresolvedIdentifier PosParameter
        PosParameterizedQuery RelationChanges RelationTimeTravel ResolvedFieldName
        ResolvedFieldPosition ResolvedIdentifier ResolvedInlineTable ResolvedNamespace
        ResolvedNonPersistentFunc ResolvedPartitionSpec ResolvedPersistentFunc
        ResolvedPersistentView ResolvedProcedure ResolvedStar ResolvedTable ResolvedTempView
        SQLFunctionExpression SQLFunctionNode SQLScalarFunction SQLTableFunction
        TempResolvedColumn UnresolvedAlias UnresolvedAttribute UnresolvedDataFrameStar
        UnresolvedDeduplicate UnresolvedDeserializer UnresolvedEventTimeWatermark
        UnresolvedExecuteImmediate UnresolvedExtractValue UnresolvedFieldName
        UnresolvedFieldPosition UnresolvedFunction UnresolvedFunctionName UnresolvedGenerator
        UnresolvedHaving UnresolvedIdentifier UnresolvedInlineTable UnresolvedInsertTarget
        UnresolvedNamespace UnresolvedOrdinal UnresolvedPartitionSpec
        UnresolvedPipeAggregateOrdinal UnresolvedProcedure UnresolvedQualify UnresolvedRegex
        UnresolvedRelation UnresolvedSeed$ UnresolvedStar UnresolvedStarExceptOrReplace
        UnresolvedStarWithColumns UnresolvedStarWithColumnsRenames UnresolvedSubqueryColumnAliases
        UnresolvedTVFAliases UnresolvedTable UnresolvedTableOrView UnresolvedTableValuedFunction
        UnresolvedTranspose UnresolvedView UnresolvedWithinGroup$ V2ChangelogReference
        V2TableReference
      catalyst.analysis.resolver: UnresolvedCteRelationRef
      catalyst.catalog: TemporaryViewRelation UnresolvedCatalogRelation
      catalyst.encoders: DummyExpressionHolder
      catalyst.expressions: Bucket CheckConstraint CheckInvariant Days DistributedSequenceID
        DynamicPruningExpression DynamicPruningSubquery ExpressionProxy ForeignKeyConstraint
        FromAvro FromProtobuf FunctionTableSubqueryArgumentExpression Hours Months
        NamedArgumentExpression PrettyAttribute PrimaryKeyConstraint SchemaOfAvro ToAvro
        ToProtobuf UniqueConstraint UnresolvedCollation UnresolvedCursor UnresolvedExistsPlanId
        UnresolvedInSubqueryPlanId UnresolvedNamedLambdaVariable UnresolvedPolymorphicPythonUDTF
        UnresolvedScalarSubqueryPlanId UnresolvedTableArgPlanId UnresolvedWindowExpression Years
      catalyst.expressions.aggregate: Measure
      catalyst.expressions.objects: CatalystToExternalMap CreateExternalRow
        UnresolvedCatalystToExternalMap UnresolvedMapObjects
      catalyst.optimizer: NonGroupingAggregateReference NormalizeNaNAndZero OrderedJoin
        ScalarSubqueryReference
      catalyst.plans.logical: AlterColumnSpec Assignment AttachDistributedSequence AutoCdcInto
        BinBy Call ColumnDefinition DataFrameDropColumns DeduplicateWithinWatermark
        DefaultValueExpression DeleteAction DomainJoin EmptyRelation ErrorCondition
        EventTimeWatermark ExceptionHandler ForStatement GeneratedColumnExpression IfElseStatement
        InsertAction InsertIntoDir InsertIntoStatement InsertReplaceOn InsertReplaceUsing
        InsertReplaceWhere InsertStarAction IterateStatement LeaveStatement LoopStatement
        MergeRows MergeRows$Discard MergeRows$Keep MergeRows$Split MultiResult NearestByJoin
        OptionList Pivot QualifiedColType RepeatStatement ReturnAnswer SQLFunctionNode
        SearchedCaseStatement SequentialStreamingUnion SimpleCaseStatement SingleStatement
        Subquery Unpivot UnresolvedBinBy UnresolvedDataSource UnresolvedHint UnresolvedInsert
        UnresolvedTableSpec UnresolvedWith UpdateAction UpdateEventTimeWatermarkColumn
        UpdateStarAction WhileStatement WindowGroupLimit WithWindowDefinition Zip
      catalyst.plans.physical: CoalescedHashPartitioning CoalescedNullAwareHashPartitioning
        HashPartitioning KeyGroupedPartitioning KeyedPartitioning NullAwareHashPartitioning
        PartitioningCollection RangePartitioning ShufflePartitionIdPassThrough
      catalyst.streaming: StreamingRelationV2 WriteToStream WriteToStreamStatement
      classic: ColumnNodeExpression
      execution: InSubqueryExec ScalarSubquery
      execution.adaptive: LogicalQueryStage
      execution.datasources: CreateTable WriteFiles
      execution.datasources.parquet: ScalarCastHelper
      execution.datasources.v2: ScanBuilderHolder StreamingDataSourceV2Relation
        StreamingDataSourceV2ScanRelation WriteToDataSourceV2
      execution.streaming: OffsetHolder StreamingExecutionRelation StreamingRelation
      execution.streaming.continuous: WriteToContinuousDataSource
      execution.streaming.runtime: OffsetHolder StreamingExecutionRelation StreamingRelation
      execution.streaming.sources: MemoryPlan WriteToMicroBatchDataSource
        WriteToMicroBatchDataSourceV1
      metricview.logical: MetricViewPlaceholder ResolvedMetricView
      """);

  private static final Map<String, Purity> BY_CLASS = new HashMap<>();

  static {
    for (Purity purity : values()) {
      String prefix = "";
      for (StringTokenizer words = new StringTokenizer(purity.classes); words.hasMoreTokens(); ) {
        String word = words.nextToken();
        if (word.endsWith(":")) {
          prefix = "org.apache.spark.sql." + word.replace(':', '.');
        } else {
          BY_CLASS.put(prefix + word, purity);
        }
      }
    }
  }

  final String description;
  private final String classes;

  Purity(String description, String classes) {
    this.description = description;
    this.classes = classes;
  }

  /** Empty for a class that is on no list. */
  public static Optional<Purity> of(String className) {
    return Optional.ofNullable(BY_CLASS.get(className));
  }
}
