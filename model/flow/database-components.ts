import type { Setting } from '../setting';
import type { Column, DataType } from '../values/data-type';
import type { ComponentBase } from './component-base';
import type { Disposition, Dispositions } from './disposition';

/** A table name or SQL: saved in the component, or held by a variable. */
export type SqlText = Setting<string> | { readonly variable: string };

/** A column that a component takes from a query. */
export interface ResultColumn extends Column, Dispositions {
  /** Its name in the query. */
  readonly from: string;
  /** Its type in the query, as the designer saw it. */
  readonly fromType: DataType;
}

/** A column of the rows, and the column of a table, query or cache that it goes with. */
export interface ColumnPair {
  readonly column: string;
  readonly external: string;
}

interface DatabaseAdapter extends ComponentBase {
  readonly connection: string;
  /** The columns of its table or query, as the designer last saw them. */
  readonly externalColumns: readonly Column[];
}

export interface DatabaseSource extends DatabaseAdapter {
  readonly kind: 'databaseSource';
  readonly reads: 'table' | 'sql';
  readonly text: SqlText;
  /** The variable for each `?`. */
  readonly parameters: readonly string[];
  readonly columns: readonly ResultColumn[];
}

export interface FastLoad {
  readonly keepIdentity: boolean;
  readonly keepNulls: boolean;
  readonly checkConstraints: boolean;
  readonly fireTriggers: boolean;
  /** Absent where the whole load is one batch. */
  readonly commitEvery?: number | 'buffer';
}

export interface DatabaseDestination extends DatabaseAdapter {
  readonly kind: 'databaseDestination';
  readonly table: SqlText;
  readonly columns: readonly ColumnPair[];
  /** Absent where it inserts row by row. */
  readonly fastLoad?: FastLoad;
  readonly onError?: Disposition;
}

export interface DatabaseCommand extends ComponentBase {
  readonly kind: 'databaseCommand';
  readonly connection: string;
  readonly sql: Setting<string>;
  /** One for each `?`. */
  readonly parameters: readonly { readonly column: string; readonly type: DataType; readonly output: boolean }[];
  readonly onError?: Disposition;
}

export interface Lookup extends DatabaseAdapter {
  readonly kind: 'lookup';
  /** With `connection`, the reference is a cache connection and there is no SQL. */
  readonly cache: 'full' | 'partial' | 'none' | 'connection';
  readonly sql: Setting<string>;
  /** The query for one key, which a full cache ignores. */
  readonly rowSql: Setting<string>;
  /** The column for each `?` of `rowSql`. */
  readonly rowParameters: readonly string[];
  readonly join: readonly ColumnPair[];
  readonly columns: readonly ResultColumn[];
  readonly onNoMatch: Disposition | 'noMatch';
  readonly failOnDuplicateKeys: boolean;
  readonly cacheMegabytes: number;
  readonly noMatchCachePercent: number;
}

export interface SlowlyChangingDimension extends DatabaseAdapter {
  readonly kind: 'slowlyChangingDimension';
  readonly sql: Setting<string>;
  readonly currentRowWhere: Setting<string>;
  readonly columns: readonly (ColumnPair & { readonly use: 'businessKey' | 'changing' | 'historical' | 'fixed' })[];
  readonly updateChangingHistory: boolean;
  readonly failOnFixedChange: boolean;
  readonly failOnNewKey: boolean;
  readonly inferredMember?: { readonly indicator: string } | 'allNull';
}

export interface CacheTransform extends ComponentBase {
  readonly kind: 'cacheTransform';
  readonly connection: string;
  readonly columns: readonly ColumnPair[];
  readonly failOnDuplicateKeys: boolean;
}

export interface RecordsetDestination extends ComponentBase {
  readonly kind: 'recordsetDestination';
  readonly variable: string;
  readonly columns: readonly string[];
}

export interface DataReaderDestination extends ComponentBase {
  readonly kind: 'dataReaderDestination';
}

export interface FuzzyKey {
  readonly column: string;
  readonly exact: boolean;
  readonly minSimilarity: number;
}

/** `of` names the input or reference column, for what needs one. */
interface FuzzyColumn<Holds extends string> extends Column {
  readonly holds: Holds | 'input' | 'similarity' | 'keySimilarity';
  readonly of?: string;
}

interface FuzzyComponent extends ComponentBase {
  readonly minSimilarity: number;
  readonly delimiters: string;
}

export interface FuzzyLookup extends FuzzyComponent, DatabaseAdapter {
  readonly kind: 'fuzzyLookup';
  readonly table: Setting<string>;
  readonly join: readonly (FuzzyKey & { readonly reference: string })[];
  readonly columns: readonly FuzzyColumn<'reference' | 'confidence'>[];
  readonly maxMatches: number;
}

export interface FuzzyGrouping extends FuzzyComponent {
  readonly kind: 'fuzzyGrouping';
  readonly keys: readonly FuzzyKey[];
  readonly columns: readonly FuzzyColumn<'canonical' | 'rowNumber' | 'canonicalRowNumber'>[];
}

export type DatabaseComponent =
  | DatabaseSource
  | DatabaseDestination
  | DatabaseCommand
  | Lookup
  | SlowlyChangingDimension
  | CacheTransform
  | RecordsetDestination
  | DataReaderDestination
  | FuzzyLookup
  | FuzzyGrouping;
