import { type Aim, DARING, type Demand, type Plan } from './plan';
import { type Choices, changes, Search } from './search';
import { fixed, otherThanUsual } from './shapes';
import { type Cell, type Choice, cellsOf, FAILED, ORDINARY_ROWS, Specimen, type Term } from './term';

const MAX_ROWS = 120;
const MAX_SPARE_ROWS = 20;
/** After the first load, and before the next. */
const SINCE_FIRST_LOAD = '2025-10-20';

function ordinary(): Specimen[] {
  return Array.from({ length: ORDINARY_ROWS }, (_, index) => new Specimen(index));
}

/** Gives each cell the first shape in which its ordinary values survive what the package does to them. */
export function fitShapes({ demands }: Plan): void {
  const cells = new Map(demands.map((demand) => [demand, cellsOf([demand.term])]));
  const failures = (among: readonly Demand[]): number =>
    ordinary().reduce((sum, each) => sum + among.filter(({ term }) => each.value(term) === FAILED).length, 0);
  for (const [demand, own] of cells) {
    if (failures([demand]) === 0) continue;
    const related = demands.filter((other) => cells.get(other)?.some((cell) => own.includes(cell)));
    let best = { count: failures(related), choices: [] as Choices };
    const before = own.map((cell) => [cell, cell.usual] as const);
    for (const choices of changes(own, ({ shapes }) => shapes)) {
      for (const [cell, shape] of choices) cell.usual = shape;
      const isValid = choices.every(([cell]) => ordinary().every((each) => each.value(cell) !== FAILED));
      const count = isValid && failures([demand]) === 0 ? failures(related) : best.count;
      if (count < best.count) best = { count, choices };
      for (const [cell, shape] of before) cell.usual = shape;
      if (best.count === 0) break;
    }
    for (const [cell, shape] of best.choices) cell.usual = shape;
  }
}

/** Gives the cells behind a filter usual values that pass it. */
export function passFilters(plan: Plan): void {
  const search = new Search(safety(plan));
  const passed: Term[] = [];
  for (const filter of plan.filters) {
    const found = search.nudge(new Specimen(0), [...passed, filter], ({ follows }) => !follows);
    if (found) passed.push(filter);
    // A choice may build on the usual value, which it is about to become.
    for (const [cell] of found?.unusual ?? []) {
      const value = found?.value(cell);
      cell.usual = () => value;
    }
  }
}

function satisfies(specimen: Specimen, { guards, choices = [] }: Aim): boolean {
  return choices.every(([cell, choice]) => specimen.unusual.get(cell) === choice) && specimen.meets(guards);
}

/** What fails even for ordinary rows is beyond our help, or misjudged. */
function avoidable({ demands }: Plan): Demand[] {
  const first = new Specimen(0);
  return demands.filter(({ term }) => first.value(term) !== FAILED);
}

/** Gives a further specimen with nothing unusual. Counting on may give a 13th month, or text that is too long. */
function plainSpecimens(plan: Plan): (index: number) => Specimen {
  const terms = [...plan.cells, ...avoidable(plan).map(({ term }) => term)];
  const known: Specimen[] = [];
  const make = (index: number): Specimen => {
    const counted = new Specimen(index);
    return new Specimen(index, new Map(), new Set(cellsOf(terms.filter((term) => counted.value(term) === FAILED))));
  };
  return (index) => {
    known[index] ??= make(index);
    return known[index];
  };
}

/** Tells whether the package would survive a specimen. */
function safety(plan: Plan): (specimen: Specimen) => boolean {
  const watched = new Map<Cell, Demand[]>();
  for (const demand of avoidable(plan).filter(({ isHandled }) => !isHandled)) {
    for (const cell of cellsOf([demand.term, ...demand.guards]))
      watched.set(cell, [...(watched.get(cell) ?? []), demand]);
  }
  return (specimen) =>
    [...specimen.unusual.keys()].every(
      (cell) =>
        specimen.value(cell) !== FAILED &&
        (watched.get(cell) ?? []).every(
          ({ term, guards }) => specimen.value(term) !== FAILED || !specimen.meets(guards),
        ),
    );
}

/** The specimens of two loads, beyond those with oddities. */
export interface Loads {
  /** They are in the first load only to be changed in the next. */
  readonly spare: readonly Specimen[];
  /** The second ordinary one has changed in all but its keys, each spare one in a single cell, and one is new. */
  readonly next: readonly Specimen[];
}

export function twoLoads(plan: Plan, unusedIndex: number): Loads {
  const [isSafe, keys, plainAt] = [safety(plan), new Set(cellsOf(plan.keys)), plainSpecimens(plan)];
  // A cell with a usual value of another form is held there by a filter.
  const free = plan.cells.filter((cell) => !keys.has(cell) && !cell.follows && cell.shapes.includes(cell.usual));
  const changed = (specimen: Specimen, cells: readonly Cell[]): Specimen =>
    specimen.with(
      cells.map((cell) => [cell, otherThanUsual(cell)] as const).filter((change) => isSafe(specimen.with([change]))),
    );
  const watched = free.filter((cell) => plan.watched.has(cell)).slice(0, MAX_SPARE_ROWS);
  const spare = watched.map((_, position) => plainAt(unusedIndex + position));
  const stamps = [...plan.stamps].map((cell) => [cell, fixed(SINCE_FIRST_LOAD, cell.type) ?? cell.usual] as const);
  const [second, ...others] = [
    changed(new Specimen(1), free),
    ...spare.map((specimen, position) => changed(specimen, [watched[position]])),
    plainAt(unusedIndex + spare.length),
  ].map((specimen) => specimen.with(stamps));
  return { spare, next: [...ordinary().with(1, second), ...others] };
}

/** The unusual values that one aim puts into a specimen. */
export interface Oddity {
  /** The specimen with nothing unusual. */
  readonly plain: Specimen;
  readonly choices: ReadonlyMap<Cell, Choice>;
}

/** The ordinary specimens, then those with these oddities. */
export function specimensWith(oddities: readonly Oddity[]): Specimen[] {
  const made = new Map<Specimen, Specimen>();
  for (const { plain, choices } of oddities) made.set(plain, (made.get(plain) ?? plain).with(choices));
  return [...ordinary(), ...[...made.values()].sort((a, b) => a.index - b.index)];
}

interface Row {
  specimen: Specimen;
  readonly aims: Aim[];
}

function canShare({ specimen, aims }: Row, aim: Aim, { unusual }: Specimen): boolean {
  if ([...unusual.keys()].some((cell) => specimen.unusual.has(cell))) return false;
  if (aim.daring > DARING.branches && aims[0].daring !== aim.daring) return false;
  return !aim.group || aims.every(({ group }) => group !== aim.group);
}

/** Meets the aims in as few specimens as it can, without failing the package. */
export function chooseOddities(plan: Plan, daring: number): Oddity[] {
  const [usual, isSafe, plainAt] = [ordinary(), safety(plan), plainSpecimens(plan)];
  const search = new Search(isSafe);
  const rows: Row[] = [];
  const oddities: Oddity[] = [];
  const meet = (aim: Aim): boolean => {
    if (usual.some((each) => satisfies(each, aim)) || (aim.isTwin && usual[0].meets(aim.guards))) return true;
    const meeting = rows.find(({ specimen }) => satisfies(specimen, aim));
    // What joins that row later must not undo this.
    if (meeting) return meeting.aims.push(aim) > 0;
    const alone = search.steer(plainAt(usual.length + rows.length), aim);
    if (!alone) return false;
    let row = rows.find((each) => {
      const both = canShare(each, aim, alone) && each.specimen.with(alone.unusual);
      return both && [aim, ...each.aims].every((one) => satisfies(both, one)) && isSafe(both);
    });
    // Each level keeps some room for the next.
    if (!row && rows.length >= MAX_ROWS - 10 * (DARING.hostile - aim.daring)) return false;
    row ??= rows[rows.push({ specimen: alone, aims: [] }) - 1];
    row.specimen = row.specimen.with(alone.unusual);
    row.aims.push(aim);
    oddities.push({ plain: plainAt(row.specimen.index), choices: alone.unusual });
    return true;
  };
  const reached = new Set<string | undefined>();
  for (const aim of plan.aims.filter((each) => each.daring <= daring).sort((a, b) => a.daring - b.daring))
    if (!(aim.goal && reached.has(aim.goal)) && meet(aim)) reached.add(aim.goal);
  return oddities;
}
