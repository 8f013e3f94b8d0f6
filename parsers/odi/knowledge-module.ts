import type { Blocker } from '../../model/blocker';
import type { OdiObject } from './export-file';
import { type StockModule, stockByName, stockBySteps } from './stock-modules';

/** A knowledge module as one mapping uses it. */
export interface ModuleUse {
  readonly name: string;
  /** Its row, where the export has it. */
  readonly body?: OdiObject;
  /** It is one of ODI's own, which are read-only and never exported. Anyone may have edited another. */
  readonly builtIn: boolean;
  /** The options that the mapping changes. */
  readonly changed: ReadonlyMap<string, string>;
}

interface Recognised {
  /** What it is, or what its name says where we cannot tell. */
  readonly stock?: StockModule;
  readonly doubt?: Omit<Blocker, 'where'>;
}

export const UNVERIFIED_MODULE = 'unverified-module';

export function recognise({ name, body, builtIn }: ModuleUse): Recognised {
  const verified = body ? stockBySteps(body) : builtIn ? stockByName(name) : undefined;
  if (verified) return { stock: verified };
  const stock = stockByName(name);
  if (!stock) {
    const message = `The knowledge module "${name}" is not one that we emulate. Export the mapping's scenario too, which then runs in its place`;
    return { doubt: { code: 'custom-module', message } };
  }
  const trouble = body
    ? 'has steps that differ from the stock ones'
    : 'is not in the export, so its steps may differ from the stock ones';
  const message = `The knowledge module "${name}" ${trouble}. Export the mapping's scenario too, or vouch for it with --set "KM.${name}=stock"`;
  return { stock, doubt: { code: UNVERIFIED_MODULE, message } };
}

/** The value of each option of a procedure or a module: its default, unless it is changed. */
export function optionsOf(body: OdiObject | undefined, changed: ReadonlyMap<string, string>): Map<string, string> {
  const defaults = (body?.children('UserExit', 'ITrt') ?? []).map((option): [string, string] => [
    option.text('UeName').trim(),
    option.get('ShortValue') ?? option.longText('ITxtValue') ?? '',
  ]);
  return new Map([...defaults, ...changed]);
}

/** The options that an interface, a source set or a step changes. */
export function changedOptions(uses: readonly OdiObject[], body: OdiObject | undefined): Map<string, string> {
  const options = body?.children('UserExit', 'ITrt') ?? [];
  return new Map(
    uses.flatMap((use): [string, string][] => {
      const guid = use.file
        .where('FKXRef', 'RefKey', `SNP_USER_EXIT.${use.get('IUserExit')}`)[0]
        ?.get('RefObjGlobalId');
      const option = options.find((each) =>
        guid ? each.get('GlobalId') === guid : each.get('IUserExit') === use.get('IUserExit'),
      );
      return option ? [[option.text('UeName').trim(), use.get('ShortValue') ?? use.longText('ITxtValue') ?? '']] : [];
    }),
  );
}

export function isOn(value: string | undefined): boolean {
  return /^(1|true|yes)$/i.test(value?.trim() ?? '');
}
