import type { Setting } from '../setting';
import type { Column } from '../values/data-type';
import type { ComponentBase } from './component-base';
import type { Disposition, Dispositions } from './disposition';

/** A column that a source gives. `from` is its name in the file. */
export interface FileColumn extends Column, Dispositions {
  readonly from: string;
}

/** A column of a file. `from` is the incoming column that fills it, if one does. */
export interface TargetColumn extends Column {
  readonly from?: string;
}

/** Text that is saved in the component, or held in a variable. */
export type TextSource = { readonly text: Setting<string> } | { readonly variable: string };

export interface FlatFileSource extends ComponentBase {
  readonly kind: 'flatFileSource';
  readonly connection: string;
  readonly columns: readonly (FileColumn & { readonly fastParse?: boolean })[];
  readonly retainNulls: boolean;
  readonly fileNameColumn?: string;
}

export interface FlatFileDestination extends ComponentBase {
  readonly kind: 'flatFileDestination';
  readonly connection: string;
  readonly columns: readonly TargetColumn[];
  readonly overwrite: boolean;
  readonly header: Setting<string>;
  readonly escapeQualifier: boolean;
}

export interface ExcelSource extends ComponentBase {
  readonly kind: 'excelSource';
  readonly connection: string;
  /** Whether `source` is the name of a sheet or range, or a query. */
  readonly access: 'sheet' | 'sql';
  readonly source: TextSource;
  readonly columns: readonly FileColumn[];
}

export interface ExcelDestination extends ComponentBase {
  readonly kind: 'excelDestination';
  readonly connection: string;
  readonly sheet: TextSource;
  readonly columns: readonly TargetColumn[];
  readonly onError?: Disposition;
}

export type RawWriteMode = 'createAlways' | 'createOnce' | 'append' | 'truncateAndAppend';

export interface RawFileSource extends ComponentBase {
  readonly kind: 'rawFileSource';
  readonly file: TextSource;
  readonly columns: readonly FileColumn[];
}

export interface RawFileDestination extends ComponentBase {
  readonly kind: 'rawFileDestination';
  readonly file: TextSource;
  readonly mode: RawWriteMode;
  readonly columns: readonly TargetColumn[];
}

interface ImportedColumn extends Column {
  /** The column that holds the file's path. */
  readonly path: string;
  readonly expectByteOrderMark: boolean;
  readonly onError?: Disposition;
}

export interface ImportColumn extends ComponentBase {
  readonly kind: 'importColumn';
  readonly columns: readonly ImportedColumn[];
}

export interface ExportedColumn {
  readonly data: string;
  /** The column that holds the file's path. */
  readonly path: string;
  readonly ifExists: 'fail' | 'replace' | 'append';
  readonly writeByteOrderMark: boolean;
  readonly onError?: Disposition;
}

export interface ExportColumn extends ComponentBase {
  readonly kind: 'exportColumn';
  readonly columns: readonly ExportedColumn[];
}

export interface XmlSource extends ComponentBase {
  readonly kind: 'xmlSource';
  /** Whether `source` is the path of a file, or the document itself. */
  readonly access: 'path' | 'xml';
  readonly source: TextSource;
  /** Each has an output with the element's name as its role, and one with ` errors` after that. */
  readonly rowsets: readonly { readonly element: string; readonly columns: readonly FileColumn[] }[];
}

export type FileComponent =
  | FlatFileSource
  | FlatFileDestination
  | ExcelSource
  | ExcelDestination
  | RawFileSource
  | RawFileDestination
  | ImportColumn
  | ExportColumn
  | XmlSource;
