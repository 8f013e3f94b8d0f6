import { type Aim, DARING, type Demand, type Plan } from './plan';
import { otherThanUsual } from './shapes';
import { type Cell, type Choice, cellsOf, FAILED, ORDINARY_ROWS, Specimen, type Term } from './term';

const MAX_ROWS = 150;
/** How many sets of values are tried on one condition. */
const MAX_TRIES = 150;

type Choices = (readonly [Cell, Choice])[];

function ordinary(): Specimen[] {
  return Array.from({ length: ORDINARY_ROWS }, (_, index) => new Specimen(index));
}

/** The same in every run. */
function randomNumbers(): (below: number) => number {
  let state = 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** One change at a time, then the nth option of every cell at once, then mixtures. */
function* changes(cells: readonly Cell[], optionsOf: (cell: Cell) => readonly Choice[]): Generator<Choices> {
  const free = cells.filter((cell) => optionsOf(cell).length > 0);
  const most = Math.max(0, ...free.map((cell) => optionsOf(cell).length));
  for (let nth = 0; nth < most; nth++) {
    const each = free.flatMap((cell): Choices => (optionsOf(cell)[nth] ? [[cell, optionsOf(cell)[nth]]] : []));
    for (const one of each.slice(0, 12)) yield [one];
    if (each.length > 1) yield each;
  }
  const random = randomNumbers();
  for (let turn = 0; free.length > 1 && turn < MAX_TRIES; turn++) {
    yield free.filter(() => random(4) > 0).map((cell) => [cell, optionsOf(cell)[random(optionsOf(cell).length)]]);
  }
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

/** Changes the cells that the aim leaves open until the specimen meets its guards, one after the other. */
function steer(
  start: Specimen,
  { guards, choices = [], options = ({ candidates }) => candidates }: Aim,
  isSafe: (each: Specimen) => boolean,
): Specimen | undefined {
  let specimen = start.with(choices);
  const kept = new Set(specimen.unusual.keys());
  for (const [position, guard] of guards.entries()) {
    if (specimen.meets([guard])) continue;
    const open = cellsOf([guard]).filter((cell) => !kept.has(cell));
    const soFar: readonly Term[] = guards.slice(0, position + 1);
    let found: Specimen | undefined;
    for (const change of changes(open, options)) {
      const next = specimen.with(change);
      if (next.meets([guard]) && next.meets(soFar) && isSafe(next)) found = next;
      if (found) break;
    }
    if (!found) return undefined;
    specimen = found;
  }
  return isSafe(specimen) ? specimen : undefined;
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

/** The ordinary specimens at a later time: the second has changed in all but its keys, and one has been added. */
export function nextSpecimens(plan: Plan, unusedIndex: number): Specimen[] {
  const [isSafe, keys] = [safety(plan), new Set(cellsOf(plan.keys))];
  // A cell with a usual value of another form is held there by a filter.
  const free = plan.cells.filter((cell) => !keys.has(cell) && !cell.follows && cell.shapes.includes(cell.usual));
  const changed = free.reduce((specimen, cell) => {
    const change = [[cell, otherThanUsual(cell)]] as const;
    return isSafe(new Specimen(1).with(change)) ? specimen.with(change) : specimen;
  }, new Specimen(1));
  return [...ordinary().with(1, changed), plainSpecimens(plan)(unusedIndex)];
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
  const rows: Row[] = [];
  const oddities: Oddity[] = [];
  const meet = (aim: Aim): boolean => {
    if (usual.some((each) => satisfies(each, aim))) return true;
    const meeting = rows.find(({ specimen }) => satisfies(specimen, aim));
    // What joins that row later must not undo this.
    if (meeting) return meeting.aims.push(aim) > 0;
    const alone = steer(plainAt(usual.length + rows.length), aim, isSafe);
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
