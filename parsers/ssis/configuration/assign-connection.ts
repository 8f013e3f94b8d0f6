import type { Connection } from '../../../model/package/connection';
import { CONNECTION_PARTS, withConnectionPart } from '../../../model/package/connection-string';
import type { Package } from '../../../model/package/package';
import type { Target } from '../../../model/package/target';
import { HIDDEN } from '../../../model/text/hidden';
import { sameName } from '../../../model/text/same-name';
import { compact, nonEmpty } from '../../compact';
import { decodeQualifier } from '../connections/read-flat-file-layout';
import { dropFromConnectionString, isSecretName } from '../passwords';
import { decodeDelimiter } from '../saved-values';
import {
  type Assigned,
  type Assignment,
  assignSetting,
  booleanValue,
  type Change,
  cannotSet,
  connectionNamed,
  integerValue,
  refusePinned,
  settingsOf,
  withValue,
} from './assignment';

type ConnectionTarget = Extract<Target, { kind: 'connection' }>;

const HARMLESS =
  /^(Name|Description|ProtectionLevel|ConnectRetry\w+|ConnectByProxy|ServerUserName|Timeout|Retries|ChunkSize|UsePassiveMode|EnableSsl|UseWindowsAuthentication)$/i;

function withPart(connection: Connection, part: string, { value, final }: Assignment): Connection {
  const { connectionString, parts } = connection;
  const others = parts?.filter(({ property }) => property !== part) ?? [];
  // Where an expression builds the whole string, a final value has to be applied after it.
  const constant = connectionString.expression ? [{ property: part, value, expression: JSON.stringify(value) }] : [];
  return {
    ...connection,
    connectionString: { ...connectionString, value: withConnectionPart(connectionString.value, part, value) },
    parts: final ? nonEmpty([...others, ...constant]) : parts,
  };
}

/** The properties that the model holds as plain values. */
function withPlainProperty(
  connection: Connection,
  { target: { property }, value }: Assignment,
): Connection | undefined {
  const is = (name: string): boolean => sameName(property, name);
  if (is('DelayValidation')) return { ...connection, delayValidation: booleanValue(value, property) || undefined };
  if (is('RetainSameConnection')) {
    return connection.kind === 'database'
      ? { ...connection, retainSameConnection: booleanValue(value, property) || undefined }
      : connection;
  }
  if (connection.kind !== 'flatFile') return undefined;
  const { layout } = connection;
  if (is('LocaleID')) return { ...connection, layout: { ...layout, locale: integerValue(value, property) } };
  if (is('AlwaysCheckForRowDelimiters'))
    return { ...connection, layout: { ...layout, alwaysCheckForRowDelimiters: booleanValue(value, property) } };
  // These decide the columns' types, so only their saved values will do.
  if (is('CodePage') && integerValue(value, property) === layout.codePage) return connection;
  if (is('Unicode') && booleanValue(value, property) === layout.unicode) return connection;
  return is('Format') && sameName(value, layout.format) ? connection : undefined;
}

function change(connection: Connection, assignment: Assignment<ConnectionTarget>): Change<Connection> {
  const { property } = assignment.target;
  if (HARMLESS.test(property) || isSecretName(property)) return { changed: connection };
  refusePinned(connection, property);
  if (sameName(property, 'ConnectionString') || (connection.kind === 'ftp' && sameName(property, 'ServerName'))) {
    const connectionString = withValue(connection.connectionString, assignment);
    const parts = assignment.final ? undefined : connection.parts;
    return {
      changed: { ...connection, connectionString, parts },
      losesToExpression: connectionString.expression !== undefined,
    };
  }
  const part = CONNECTION_PARTS.find((each) => sameName(each, property));
  if (part && ['database', 'excel', 'smtp', 'analysisServices'].includes(connection.kind)) {
    const computed = connection.connectionString.expression ?? connection.parts?.find((each) => each.property === part);
    return {
      changed: withPart(connection, part, assignment),
      losesToExpression: !assignment.final && computed !== undefined,
    };
  }
  const decode = /Qualifier$/i.test(property)
    ? decodeQualifier
    : /Delimiter$/i.test(property)
      ? decodeDelimiter
      : String;
  const assigned = assignSetting(connection, { ...assignment, value: decode(assignment.value) });
  if (assigned) return assigned;
  const changed = withPlainProperty(connection, assignment);
  if (changed) return { changed };
  throw cannotSet(property, `the connection ${connection.name}`, [
    ...settingsOf(connection).map((each) => each.property),
    ...CONNECTION_PARTS,
  ]);
}

export function assignConnection(model: Package, assignment: Assignment<ConnectionTarget>): Assigned {
  const { name, property } = assignment.target;
  const saved = connectionNamed(model, name);
  const value = dropFromConnectionString(assignment.value);
  const { changed, losesToExpression } = change(saved, { ...assignment, value });
  return {
    model: { ...model, connections: model.connections.map((each) => (each === saved ? compact(changed) : each)) },
    target: { kind: 'connection', name: saved.name, property },
    shown: isSecretName(property) ? HIDDEN : value,
    losesToExpression,
  };
}
