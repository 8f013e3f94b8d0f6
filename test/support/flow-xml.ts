import { DT } from '../../model/values/data-type';

const escapeXml = (text) => String(text).replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

export function element(name, attributes = {}, content = '') {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const open = [name, ...pairs.map(([key, value]) => `${key}="${escapeXml(value)}"`)].join(' ');
  return content === '' ? `<${open} />` : `<${open}>${content}</${name}>`;
}

const list = (name, items) => (items.length === 0 ? '' : element(name, {}, items.join('')));

const propertiesXml = (properties = {}) =>
  list(
    'properties',
    Object.entries(properties).map(([name, value]) => element('property', { name }, escapeXml(value))),
  );

const typeAttributes = ({ kind, ...sizes }) => ({ dataType: kind, ...sizes });

/** A column is a type, or `{ type, properties, external, ...attributes }`. */
const columnEntries = (columns = {}) =>
  Object.entries(columns).map(([name, column]) => [name, column.kind ? { type: column } : column]);

function externalsXml(portId, externals) {
  const columns = columnEntries(externals).map(([name, { type, properties }]) =>
    element(
      'externalMetadataColumn',
      { refId: `${portId}.ExternalColumns[${name}]`, name, ...typeAttributes(type) },
      propertiesXml(properties),
    ),
  );
  return list('externalMetadataColumns', columns);
}

/** An output that has been written. `ref` gives the `#{lineage}` by which properties name a column. */
class Port {
  constructor(id, lineage) {
    this.id = id;
    this.lineage = lineage;
  }

  ref(column) {
    return `#{${this.lineage[column]}}`;
  }
}

/** Writes a `<pipeline>` as the designer saves it. */
export class FlowXml {
  components = [];
  paths = [];

  constructor(path = 'Package\\Flow') {
    this.path = path;
  }

  /** How a property names a column of a component that is not written yet. */
  ref(component, side, port, column) {
    return `#{${this.path}\\${component}.${side}[${port}].Columns[${column}]}`;
  }

  /**
   * An input is `{ from: Port, name, columns, externals, ...attributes }`. An output is
   * `{ name, sync, error, columns, externals, properties, ...attributes }`. Gives a Port for each output.
   */
  add(name, classId, { properties, connection, inputs = [], outputs = [], ...attributes } = {}) {
    const id = `${this.path}\\${name}`;
    const inputIds = inputs.map((input, index) => `${id}.Inputs[${input.name ?? `Input ${index + 1}`}]`);
    const written = outputs.map((output) => this.#output(id, output, inputIds[0], inputs[0]?.from));
    const manager = `Package.ConnectionManagers[${connection}]`;
    const content = [
      propertiesXml(properties),
      list(
        'connections',
        connection ? [element('connection', { name: 'Connection', connectionManagerID: manager })] : [],
      ),
      list(
        'inputs',
        inputs.map((input, index) => this.#input(inputIds[index], input)),
      ),
      list(
        'outputs',
        written.map(({ xml }) => xml),
      ),
    ];
    this.components.push(
      element('component', { refId: id, name, componentClassID: classId, ...attributes }, content.join('')),
    );
    return written.map(({ port }) => port);
  }

  toString() {
    return element('pipeline', { version: 1 }, list('components', this.components) + list('paths', this.paths));
  }

  #input(id, { from, name = 'Input', columns, externals, ...attributes }) {
    this.paths.push(
      element('path', { refId: `Paths[${this.paths.length}]`, name: 'Path', startId: from.id, endId: id }),
    );
    const columnsXml = Object.entries(columns ?? {}).map(([column, { properties, external, ...rest }]) => {
      const externalMetadataColumnId = external && `${id}.ExternalColumns[${external}]`;
      const identity = { refId: `${id}.Columns[${column}]`, cachedName: column, lineageId: from.lineage[column] };
      return element('inputColumn', { ...identity, externalMetadataColumnId, ...rest }, propertiesXml(properties));
    });
    return element(
      'input',
      { refId: id, name, ...attributes },
      list('inputColumns', columnsXml) + externalsXml(id, externals),
    );
  }

  #output(componentId, output, inputId, from) {
    const { error, name = error ? 'Error' : 'Output', sync, columns, externals, properties, ...attributes } = output;
    const id = `${componentId}.Outputs[${name}]`;
    const errorColumns = { ErrorCode: { type: DT.i4, specialFlags: 1 }, ErrorColumn: { type: DT.i4, specialFlags: 2 } };
    const lineage = Object.assign(Object.create(null), sync && from.lineage);
    const columnsXml = columnEntries({ ...columns, ...(error && errorColumns) }).map(([column, details]) => {
      const { type, properties, external, ...rest } = details;
      const refId = `${id}.Columns[${column}]`;
      lineage[column] = refId;
      const externalMetadataColumnId = external && `${id}.ExternalColumns[${external}]`;
      const all = { refId, lineageId: refId, name: column, externalMetadataColumnId, ...typeAttributes(type), ...rest };
      return element('outputColumn', all, propertiesXml(properties));
    });
    const xml = element(
      'output',
      { refId: id, name, isErrorOut: error, synchronousInputId: sync ? inputId : undefined, ...attributes },
      propertiesXml(properties) + list('outputColumns', columnsXml) + externalsXml(id, externals),
    );
    return { xml, port: new Port(id, lineage) };
  }
}
