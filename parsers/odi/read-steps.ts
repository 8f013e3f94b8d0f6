import { LoadproofError, unsupported } from '../../model/errors';
import type { OdiCall } from '../../model/odi/odi-details';
import type { Constraint } from '../../model/package/containers';
import type { Task } from '../../model/package/task';
import { isSecretName } from '../ssis/passwords';
import { type OdiObject, sortedBy } from './export-file';
import { changedOptions, UNVERIFIED_MODULE } from './knowledge-module';
import { readProcedure, readScenarioStep } from './read-commands';
import { readInterface } from './read-interface';
import { readMapping } from './read-mapping';
import { parseTool, readTool } from './read-tool';
import { readVariableStep } from './read-variable-step';
import { type Place, placeIn, Reading, uniqueNames } from './reading';
import { crossReference, notExported } from './repository';
import { chain, link, withServerSettings } from './step-containers';
import { readSql, variableNamed } from './substitutions';

const MAX_DEPTH = 32;
const SERVER_FIELDS = { KoRetryInterv: '0', OkExitCode: '0', KoExitCode: '-1', ContextCode: '' };

function latest(scenarios: Iterable<OdiObject>): OdiObject | undefined {
  return sortedBy([...scenarios], 'ScenVersion').at(-1);
}

/** A mapping or an interface. One whose module we cannot vouch for runs as the SQL that ODI generated from it, if that is there. */
export function readLoad(saved: OdiObject, design: OdiObject | undefined, place: Place, reading: Reading): Task {
  const { repository } = reading;
  const read = (own: Place, into: Reading): Task =>
    saved.type === 'Pop' ? readInterface(saved, own, into) : readMapping(saved, design, own, into);
  const trial = new Reading(repository);
  read(place, trial);
  const isFromIt = (scenario: OdiObject): boolean =>
    repository.follow(scenario, `I${saved.type}`, saved.type) === saved &&
    (!design || (repository.follow(scenario, 'IDeploySpec', 'DeploySpec') ?? design) === design);
  const isCustom = trial.blockers.some(({ code }) => code === 'custom-module' || code === UNVERIFIED_MODULE);
  const scenario = isCustom ? latest([...repository.near(saved, 'Scen')].filter(isFromIt)) : undefined;
  if (!scenario) return read(place, reading);
  const unused = { ...read(placeIn(place.path, 'Design'), reading), disabled: { property: 'Disable', value: true } };
  const description = `Its knowledge module is not a stock one, so its scenario ${scenarioName(scenario)} runs. That may be older than the mapping.`;
  return {
    ...chain(place, [unused, readScenario(scenario, placeIn(place.path, scenarioName(scenario)), reading)]),
    description,
  };
}

export function scenarioName(scenario: OdiObject): string {
  return `${scenario.text('ScenName')} (${scenario.text('ScenVersion')})`;
}

/** The version -1 is the latest. */
export function calledScenario(from: OdiObject, name: string, version: string, reading: Reading): OdiObject {
  const versions = [...reading.repository.near(from, 'Scen', 'ScenName', name)];
  const scenario = version === '-1' ? latest(versions) : versions.find((each) => each.get('ScenVersion') === version);
  if (!scenario) throw notExported(`The scenario ${name} (${version})`);
  reading.noteCall('scenario', scenarioName(scenario));
  return scenario;
}

function readStartScenario(text: string, step: OdiObject, place: Place, reading: Reading): Task {
  const { parameters } = parseTool(text);
  if (parameters.get('SYNC_MODE') === '2') throw unsupported('A scenario that is started without waiting for it');
  const scenario = calledScenario(
    step,
    parameters.get('SCEN_NAME') ?? '',
    parameters.get('SCEN_VERSION') ?? '-1',
    reading,
  );
  const settings = [...parameters].flatMap(([name, value]): Task[] => {
    const [project, own] = name.split('.');
    const variable = own && variableNamed(project, own, step, reading);
    if (!variable) return [];
    reading.valued.add(variable);
    return [
      {
        kind: 'odiVariable',
        ...placeIn(place.path, name),
        variable,
        action: { kind: 'set', value: isSecretName(own) ? '' : readSql(value, step, reading) },
      },
    ];
  });
  return chain(place, [...settings, readScenario(scenario, placeIn(place.path, scenarioName(scenario)), reading)]);
}

function readStep(step: OdiObject, place: Place, reading: Reading): Task {
  const type = step.text('StepType');
  if (type.startsWith('V')) return readVariableStep(step, place, reading);
  if (step.type === 'ScenStep') {
    const text =
      type === 'SE'
        ? step
            .children('ScenTask', 'ScenNo', 'ScenNo')
            .find((task) => task.get('Nno') === step.get('Nno'))
            ?.get('DefTxt')
        : undefined;
    return text && parseTool(text).tool === 'StartScen'
      ? readStartScenario(text, step, place, reading)
      : readScenarioStep(step, place, reading);
  }
  const follow = (kind: string): OdiObject => {
    const found = reading.repository.follow(step, `I${kind}`, kind);
    if (!found) throw notExported(crossReference(step, `I${kind}`, kind)?.get('RefObjFQName') ?? 'What this step runs');
    return found;
  };
  const called = (type: string, field: string, kind: OdiCall['kind']): OdiObject => {
    const found = follow(type);
    reading.noteCall(kind, found.text(field));
    return found;
  };
  if (type === 'M') return readLoad(called('Mapping', 'Name', 'mapping'), follow('DeploySpec'), place, reading);
  if (type === 'F') return readLoad(called('Pop', 'PopName', 'mapping'), undefined, place, reading);
  if (type === 'T') {
    const procedure = called('Trt', 'TrtName', 'procedure');
    const uses = [
      ...step.children('UeUsed', 'IInstance').filter((use) => use.get('FkType') === 'SNP_STEP'),
      ...step.children('UeUsed', 'IStep'),
    ];
    return readProcedure(procedure, changedOptions(uses, procedure), place, reading);
  }
  if (type !== 'SE' && type !== 'OE') throw unsupported(`A step of the type ${type}`);
  const text = step.longText('ITxtAction') ?? '';
  if (type === 'SE' && parseTool(text).tool === 'StartScen') return readStartScenario(text, step, place, reading);
  return readTool(type === 'SE' ? 'tool' : 'program', text, step, place, reading);
}

/** Only the steps that the first one leads to. `key` is the field that a link to the next step holds. */
function readSteps(all: readonly OdiObject[], key: string, place: Place, reading: Reading): Task {
  if (place.path.split('\\').length > MAX_DEPTH)
    throw new LoadproofError('too-deep', 'Scenarios start one another without end');
  const next = (step: OdiObject, side: 'Ok' | 'Ko'): OdiObject | undefined =>
    step.flag(`${side}Exit`) ? undefined : all.find((other) => other.get(key) === step.get(`${side}NextStep`));
  const reached = new Set(
    sortedBy(all, 'Nno')
      .filter((step) => step.number('Nno') >= 0)
      .slice(0, 1),
  );
  for (const step of reached) for (const other of [next(step, 'Ok'), next(step, 'Ko')]) if (other) reached.add(other);
  const steps = [...reached];
  const unique = uniqueNames();
  const names = steps.map((step) => unique(step.text('StepName')));
  const tasks = steps.map((step, index) => {
    const own = placeIn(place.path, names[index]);
    const open = reading.openTransactions.length;
    const task = reading.task(own, 'step', () => readStep(step, own, reading));
    for (const where of steps.length > 1 ? reading.openTransactions.splice(open) : [])
      reading.blockers.push({
        code: 'unsupported',
        where,
        message: 'A transaction that stays open after its step is not supported',
      });
    return withServerSettings(task, step.departures(SERVER_FIELDS));
  });
  const isLine = steps.every(
    (step, index) => next(step, 'Ok') === steps[index + 1] && !next(step, 'Ko') && step.get('StepType') !== 'VE',
  );
  const retries = steps.flatMap((step, index) =>
    step.number('KoRetry') > 0 ? [[names[index], step.number('KoRetry')]] : [],
  );
  if (isLine && retries.length === 0) return chain(place, tasks);
  const constraints = steps.flatMap((step, index) =>
    (['Ok', 'Ko'] as const).flatMap((side): Constraint[] => {
      const to = tasks[steps.indexOf(next(step, side) as OdiObject)];
      return to ? [link(tasks[index], to, side === 'Ok' ? 'success' : 'failure')] : [];
    }),
  );
  return {
    kind: 'odiSteps',
    ...place,
    tasks,
    constraints,
    ...(retries.length > 0 && { retries: Object.fromEntries(retries) }),
  };
}

export function readOdiPackage(saved: OdiObject, place: Place, reading: Reading): Task {
  return readSteps(saved.children('Step', 'IPackage'), 'IStep', place, reading);
}

export function readScenario(scenario: OdiObject, place: Place, reading: Reading): Task {
  return readSteps(scenario.children('ScenStep', 'ScenNo'), 'Nno', place, reading);
}
