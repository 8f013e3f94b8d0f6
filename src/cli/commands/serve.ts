import type { CommandDefinition } from '../command';
import { portNumber } from '../options';
import { addRunOptions } from '../run-options';
import type { ServeFlags } from '../serve-until-stopped';

export const serveCommand: CommandDefinition<ServeFlags> = {
  usage: 'serve [package]',
  summary: 'Offer the sandbox to SQL Server clients on this machine, with the password in LOADPROOF_PASSWORD',
  examples: ['loadproof serve --sql Warehouse=schema.sql', 'loadproof serve LoadSales.dtsx --files input --port 14330'],
  configure: (command) => addRunOptions(command.option('--port <number>', '0 picks a free one', portNumber, 1433)),
  run: async (operands, flags, terminal) =>
    (await import('../serve-until-stopped')).serveUntilStopped(operands, flags, terminal),
};
