require('sucrase/register/ts');
const { DT } = require('../../model/values/data-type');
const { element, FlowXml } = require('../../test/support/flow-xml');

const TYPE_CODES = { i4: 3, ui8: 21, str: 129, wstr: 130, numeric: 131, dbDate: 133, dbTimeStamp: 135 };
const CRLF = '_x000D__x000A_';
const DATABASE = 'Shop';
const FAST_LOAD = 3;
const CACHE_TYPES = { full: 0, partial: 1, none: 2 };
const AGGREGATIONS = { group: 0, countAll: 2, countDistinct: 3, sum: 4, max: 7 };
const INNER_JOIN = 2;
const SCD_OUTPUTS = ['unchanged', 'new', 'fixed', 'changing', 'historical', 'inferred'];

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

function dts(name, attributes, ...content) {
  const prefixed = Object.entries(attributes).map(([key, value]) => [`DTS:${key}`, value]);
  return element(`DTS:${name}`, Object.fromEntries(prefixed), content.join(''));
}

function connectionXml(name, kind, settings, ...content) {
  const identity = { refId: `Package.ConnectionManagers[${name}]`, ObjectName: name, CreationName: kind };
  return dts('ConnectionManager', identity, dts('ObjectData', {}, dts('ConnectionManager', settings, ...content)));
}

function csvConnectionXml(name, columns, format) {
  const fields = Object.entries(columns).map(([column, type], index, all) =>
    dts('FlatFileColumn', {
      ObjectName: column,
      ColumnType: 'Delimited',
      ColumnDelimiter: index === all.length - 1 ? CRLF : '_x002C_',
      DataType: TYPE_CODES[type.kind],
      MaximumWidth: type.length,
      DataPrecision: type.precision,
      DataScale: type.scale,
      TextQualified: 'True',
    }),
  );
  const settings = { Format: 'Delimited', CodePage: 1252, ColumnNamesInFirstDataRow: 'True' };
  const place = { ConnectionString: `D:\\${name}.csv` };
  return connectionXml(name, 'FLATFILE', { ...settings, ...format, ...place }, dts('FlatFileColumns', {}, ...fields));
}

const sourceOutput = (columns) => ({
  externals: columns,
  columns: mapValues(columns, (type, external) => ({ type, external })),
});

/** Each external column is filled by its namesake, unless `from` names another. */
const mappedInput = (rows, externals, from = {}) => ({
  from: rows,
  externals,
  columns: Object.fromEntries(Object.keys(externals).map((external) => [from[external] ?? external, { external }])),
});

/** Writes a .dtsx of one data flow, over CSV files and one database. Columns are given as `{ Name: type }`. */
class PackageWriter {
  #flow = new FlowXml();
  #connections = new Map();

  /** `format` holds attributes of the connection, such as its CodePage. */
  readFile(name, columns, { format } = {}) {
    this.#connections.set(name, csvConnectionXml(name, columns, format));
    return this.#add('FlatFileSource', { connection: name, outputs: [sourceOutput(columns)] })[0];
  }

  writeFile(rows, name, columns, { from, format } = {}) {
    this.#connections.set(name, csvConnectionXml(name, columns, format));
    const inputs = [mappedInput(rows, columns, from)];
    this.#add('FlatFileDestination', { connection: name, properties: { EscapeQualifier: true }, inputs });
  }

  readTable(table, columns) {
    return this.#addWithDatabase('OLEDBSource', { OpenRowset: table }, [], [sourceOutput(columns)])[0];
  }

  writeTable(rows, table, columns) {
    const properties = { OpenRowset: table, AccessMode: FAST_LOAD };
    this.#addWithDatabase('OLEDBDestination', properties, [mappedInput(rows, columns)]);
  }

  /** Gives the rows that meet the condition, and the rest. */
  split(rows, column, condition) {
    return this.#add('ConditionalSplit', {
      inputs: [{ from: rows, columns: { [column]: {} } }],
      outputs: [
        { name: 'yes', sync: true, properties: { EvaluationOrder: 0, Expression: `${rows.ref(column)} ${condition}` } },
        { name: 'no', sync: true, properties: { IsDefaultOut: true } },
      ],
    });
  }

  /** Takes `{ NewName: [source, type] }`. */
  convert(rows, conversions) {
    const columns = mapValues(conversions, ([source, type]) => ({
      type,
      properties: { SourceInputColumnLineageID: rows.ref(source) },
    }));
    return this.#add('DataConvert', { inputs: [{ from: rows }], outputs: [{ sync: true, columns }] })[0];
  }

  /** Takes `{ NewName: [expression, type] }`. An expression names a column as `[Name]`. */
  derive(rows, derivations) {
    const columns = mapValues(derivations, ([expression, type]) => ({
      type,
      properties: { Expression: expression.replace(/\[(\w+)\]/g, (_, name) => rows.ref(name)) },
    }));
    const used = Object.values(derivations).flatMap(([expression]) => expression.match(/(?<=\[)\w+(?=\])/g));
    const input = { from: rows, columns: Object.fromEntries(used.map((name) => [name, {}])) };
    return this.#add('DerivedColumn', { inputs: [input], outputs: [{ sync: true, columns }] })[0];
  }

  /** `keys` gives each key's position from 1, which is negative for a descending one. */
  sort(rows, types, keys) {
    const input = {
      from: rows,
      columns: mapValues(types, (_, name) => ({ properties: { NewSortKeyPosition: keys[name] ?? 0 } })),
    };
    const columns = mapValues(types, (type, name) => ({
      type,
      sortKeyPosition: keys[name],
      properties: { SortColumnId: rows.ref(name) },
    }));
    return this.#add('Sort', { inputs: [input], outputs: [{ isSorted: true, columns }] })[0];
  }

  /** Takes `{ NewName: [operation, source, type] }`. */
  aggregate(rows, aggregations) {
    const columns = mapValues(aggregations, ([operation, source, type]) => ({
      type,
      properties: { AggregationType: AGGREGATIONS[operation], AggregationColumnId: rows.ref(source) },
    }));
    return this.#add('Aggregate', { inputs: [{ from: rows }], outputs: [{ columns }] })[0];
  }

  /** An inner join on the first sort key. Each side is `[rows, the columns to take]`. */
  mergeJoin(...sides) {
    const name = this.#nextName('MergeJoin');
    const inputs = sides.map(([from, types]) => ({ from, columns: mapValues(types, () => ({})) }));
    const taken = sides.map(([, types], side) =>
      mapValues(types, (type, column) => ({
        type,
        properties: { InputColumnID: this.#flow.ref(name, 'Inputs', `Input ${side + 1}`, column) },
      })),
    );
    const properties = { JoinType: INNER_JOIN, NumKeyColumns: 1 };
    return this.#add('MergeJoin', { properties, inputs, outputs: [{ columns: Object.assign({}, ...taken) }] })[0];
  }

  /** With `where`, the key is the parameter of that condition. */
  lookup(rows, { table, key, joinTo = key, copy, cache, where }) {
    const sql = `select * from ${table}`;
    const properties = {
      SqlCommand: sql,
      CacheType: CACHE_TYPES[cache],
      SqlCommandParam: `select * from (${sql}) [refTable] where ${where ?? `[refTable].[${joinTo}] = ?`}`,
      ParameterMap: `${rows.ref(key)};`,
    };
    const input = { from: rows, columns: { [key]: { properties: { JoinToReferenceColumn: joinTo } } } };
    const columns = mapValues(copy, (type, name) => ({ type, properties: { CopyFromReferenceColumn: name } }));
    return this.#addWithDatabase('Lookup', properties, [input], [{ sync: true, columns }])[0];
  }

  /** `parameters` are in the order of the statement's question marks. */
  command(rows, sql, parameters) {
    this.#addWithDatabase('OLEDBCommand', { SqlCommand: sql }, [mappedInput(rows, parameters)], [{ sync: true }]);
  }

  /** The first column is the business key, and the others are changing attributes. Gives the outputs by role. */
  slowlyChangingDimension(rows, table, columns) {
    const names = Object.keys(columns);
    const input = {
      from: rows,
      externals: columns,
      columns: mapValues(columns, (_, external) => ({
        external,
        properties: { ColumnType: external === names[0] ? 1 : 2 },
      })),
    };
    const outputs = SCD_OUTPUTS.map((name) => ({ name, sync: true }));
    const ports = this.#addWithDatabase('SCD', { SqlCommand: `select ${names} from ${table}` }, [input], outputs);
    return Object.fromEntries(SCD_OUTPUTS.map((role, index) => [role, ports[index]]));
  }

  toString() {
    const task = { refId: 'Package\\Flow', ObjectName: 'Flow', ExecutableType: 'Microsoft.Pipeline' };
    const root = { 'DTS:refId': 'Package', 'DTS:ObjectName': 'Bench', 'DTS:ExecutableType': 'Microsoft.Package' };
    const content = [
      dts('Property', { Name: 'PackageFormatVersion' }, '8'),
      dts('ConnectionManagers', {}, ...this.#connections.values()),
      dts('Executables', {}, dts('Executable', task, dts('ObjectData', {}, String(this.#flow)))),
    ];
    return element('DTS:Executable', { 'xmlns:DTS': 'www.microsoft.com/SqlServer/Dts', ...root }, content.join(''));
  }

  #nextName(kind) {
    return `${kind} ${this.#flow.components.length + 1}`;
  }

  #add(kind, details) {
    return this.#flow.add(this.#nextName(kind), `Microsoft.${kind}`, details);
  }

  #addWithDatabase(kind, properties, inputs, outputs) {
    const ConnectionString = `Data Source=sql.example;Initial Catalog=${DATABASE};Provider=MSOLEDBSQL;`;
    this.#connections.set(DATABASE, connectionXml(DATABASE, 'OLEDB', { ConnectionString }));
    return this.#add(kind, { connection: DATABASE, properties, inputs, outputs });
  }
}

function packageText(build) {
  const writer = new PackageWriter();
  build(writer);
  return String(writer);
}

module.exports = { DT, packageText };
