// No result may depend on the machine, so tests run in an odd zone, and where the capital of i is İ.
// Node reads the locale as it starts, so that reaches Jest's workers and not a run with --runInBand.
process.env.TZ = 'Pacific/Chatham';
process.env.LC_ALL = 'tr_TR.UTF-8';

module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } }],
  },
  // Jest would leave a core free, and so run the files one by one on a small machine.
  maxWorkers: '100%',
  testTimeout: 60_000,
};
