import { LoadproofError, unsupported } from '../../model/errors';
import type { Input } from '../../model/flow/component-base';
import type { DataFlowTask } from '../../model/package/work-tasks';
import { dropFromNote } from '../ssis/passwords';
import type { OdiObject } from './export-file';
import { buildFlow, type Draft } from './flow-builder';
import { attributeColumn, type MappingNode, MappingScope } from './mapping-node';
import { Properties } from './properties';
import { readMappingTarget, readSource } from './read-mapping-datastore';
import { type Settings, TRANSFORMATION_READERS } from './read-transformations';
import type { Place, Reading } from './reading';
import { notExported } from './repository';

const MAX_NESTING = 20;
const DATASTORES = ['DATASTORE', 'FILE'];
/** They read the properties of their points themselves. */
const WITH_POINT_PROPERTIES = /^(SET|SPLIT)/;

function inputsOf(node: MappingNode, points = node.fedPoints): Input[] {
  const { caller } = node.scope;
  if (node.type === 'INPUTSIGNATURE' && caller)
    return inputsOf(
      caller,
      caller.fedPoints.filter((point) => point.get('Name') === node.row.get('Name')),
    );
  return points
    .flatMap((point) => point.children('MapConn', 'IEndMapCp'))
    .map((connection) => {
      const start = connection.linked('IStartMapCp', 'MapCp') as OdiObject;
      const upstream = node.scope.owner(start);
      return {
        component: upstream.nameAt(start),
        role: upstream.type.startsWith('SPLIT') ? start.text('Name') : 'output',
      };
    });
}

function isTarget(node: MappingNode): boolean {
  return DATASTORES.includes(node.type) && node.fedPoints.length > 0;
}

function readNode(node: MappingNode, path: string, design: OdiObject | undefined): Settings {
  const read = DATASTORES.includes(node.type) ? readSource : TRANSFORMATION_READERS[node.type];
  if (typeof read !== 'function') throw unsupported(`The component ${node.type}`);
  if (read !== readSource && inputsOf(node).length < (/^(JOIN|LOOKUP)$/.test(node.type) ? 2 : 1))
    throw new LoadproofError('bad-export', 'An input of the component is not connected');
  const settings = isTarget(node) ? readMappingTarget(node, path, design) : read(node);
  node.properties.finish();
  if (!WITH_POINT_PROPERTIES.test(node.type))
    for (const point of node.row.children('MapCp', 'IOwnerMapComp')) new Properties(point, 'IMapCp').finish();
  return settings;
}

/** A reusable mapping gives its own components, in place of the one that uses it. */
function draftsOf(node: MappingNode, design: OdiObject | undefined, depth: number): Draft[] {
  const { name, type, row, scope } = node;
  const own = node.attributeRows;
  const draft = {
    name,
    className: type,
    inputs: inputsOf(node),
    columns: own.length > 0 ? own.map(attributeColumn) : undefined,
  };
  if (type !== 'REUSABLEMAPPING') return [{ ...draft, read: (path) => readNode(node, path, design) }];
  if (depth > MAX_NESTING)
    throw new LoadproofError('too-deep', `The reusable mapping ${row.text('Name')} holds itself`);
  const reference = row.linked('IMapRef', 'MapRef');
  const reusable = scope.reading.repository.find(row, 'Mapping', 'GlobalId', reference?.get('RefGuid'));
  if (reusable)
    return new MappingScope(reusable, scope.reading, node).nodes.flatMap((inner) => draftsOf(inner, design, depth + 1));
  const read = (): never => {
    throw notExported(`The reusable mapping ${reference?.text('QualifiedName')}`);
  };
  return [{ ...draft, read }];
}

/** Reads a 12c mapping with one of its physical designs. */
export function readMapping(
  mapping: OdiObject,
  design: OdiObject | undefined,
  place: Place,
  reading: Reading,
): DataFlowTask {
  const scope = new MappingScope(mapping, reading);
  const properties = new Properties(mapping, 'IMapping');
  const order = (properties.value('TARGET_LOAD_ORDER') ?? '').split(',').map((name) => name.trim());
  reading.attempt(place.path, () => {
    properties.finish();
    if (design) new Properties(design, 'IDeploySpec').finish();
  });
  const targets = scope.nodes.filter(isTarget).map(({ name }) => name);
  if (targets.length === 0) {
    const message = mapping.flag('IsReusable')
      ? 'A reusable mapping runs only inside a mapping'
      : 'The mapping has no target';
    reading.blockers.push({ code: 'no-target', where: place.path, message });
  }
  const last = [...order.filter((name) => targets.includes(name)), ...targets];
  const drafts = scope.nodes.flatMap((node) => draftsOf(node, design, 0));
  reading.notePasswords(mapping.text('Descript'), dropFromNote, place.path);
  const description = dropFromNote(mapping.text('Descript').trim());
  return {
    ...buildFlow(place, drafts, targets.length > 0 ? last : drafts.map(({ name }) => name), reading),
    ...(description && { description }),
  };
}
