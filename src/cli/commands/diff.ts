import { type CommandDefinition, repeatable } from '../command';
import type { DiffFlags } from '../diff-once';
import { assignments, columnList, positiveNumber, reportFile, wholeNumber } from '../options';
import { addRunOptions } from '../run-options';

export const diffCommand: CommandDefinition<DiffFlags> = {
  usage: 'diff <left> <right>',
  summary: 'Compare files, warehouse tables or the output of a run, and explain each difference',
  examples: [
    'loadproof diff before.csv after.parquet --key OrderID',
    'loadproof diff sales.csv mssql://reader@dw.example.com/Warehouse/dbo.FactSales --key SaleID',
    'loadproof diff LoadSales.dtsx prod: --files input --sql schema.sql --baseline accepted.yaml',
  ],
  configure: (command) =>
    addRunOptions(
      command
        .optionsGroup('What to compare:')
        .option('--key <columns>', 'pair rows by these columns, such as A,B', columnList)
        .option('--ignore <columns>', 'leave these columns out', columnList)
        .option(
          '--keep <columns>',
          'compare these as they are, though they would be set aside or translated',
          columnList,
        )
        .option('--text <columns>', 'compare these as text, so that 1.0 differs from 1', columnList)
        .option('--map <left=right>', 'pair two columns that have different names', assignments)
        .option('--tolerance <column=limit>', 'allow 0.01, 0.5% or 5s between two values', assignments)
        .option('--compare <table>', 'a table of a run, a database or a folder; repeat it for several', repeatable)
        .option('--where <condition>', "filter both sides, in each one's own SQL")
        .option('--left-where <condition>', 'filter the left side')
        .option('--right-where <condition>', 'filter the right side')
        .option('--left-query <select>', 'the left rows are those of this SELECT')
        .option('--right-query <select>', 'the right rows are those of this SELECT')
        .option('--config <file>', 'connections and rules for tables (default: the nearest loadproof.yaml)')
        .option('--memory <megabytes>', 'for rows; the rest goes to the disk (default: 1200)', positiveNumber)
        .option('--disk <megabytes>', 'stop rather than take more of the disk', wholeNumber)
        .optionsGroup('Results:')
        .option('--baseline <file>', 'fail only on differences that this file does not accept')
        .option('--accept <reason>', 'add the new differences to the baseline')
        .option('--expires <date>', 'the last day on which they are accepted')
        .option('--examples <number>', 'rows to show for each cause (default: 3)', wholeNumber)
        .option('--mask', 'show no value from either side')
        .option('--junit <file>', 'also write JUnit XML', reportFile('JUnit'))
        .option('--markdown <file>', 'also write Markdown, for a pull request', reportFile('Markdown'))
        .optionsGroup('For a side that is a package:'),
    ),
  run: async (operands, flags, terminal) => (await import('../diff-once')).diffOnce(operands, flags, terminal),
};
