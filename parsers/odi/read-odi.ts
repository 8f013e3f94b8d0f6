import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LoadproofError } from '../../model/errors';
import { isSearched } from '../../model/searched-names';
import { readLimited } from '../../model/size-limit';
import type { FileReader, PackageSource } from '../file-reader';
import { archiveFiles } from '../ssis/project/project-files';
import { Repository } from './repository';

const HEAD_BYTES = 4096;

function isExport(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1').replaceAll('\0', '').includes('<SunopsisExport');
}

function isExportFile(file: string): boolean {
  const descriptor = openSync(file, 'r');
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    readSync(descriptor, head);
    return isExport(head);
  } finally {
    closeSync(descriptor);
  }
}

export function exportsIn(folder: string, deep: boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => isSearched(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return deep ? exportsIn(path, deep) : [];
      return entry.isFile() && /\.xml$/i.test(path) && isExportFile(path) ? [path] : [];
    });
}

async function sources(files: readonly string[], repository: Repository): Promise<PackageSource[]> {
  const { readExport } = await import('./read-export');
  return files.map((file) => ({ file, read: () => readExport(file, repository) }));
}

function notAnExport(): LoadproofError {
  return new LoadproofError('unknown-file-kind', 'This is not an ODI export', {
    hint: 'The root element of an export is SunopsisExport.',
  });
}

/** What an export refers to is looked for in the folder that is searched, or else beside the file. */
export const odiReader: FileReader = {
  extension: '.xml',
  inFolders: true,
  async open(file, shared, searched) {
    if (!isExportFile(file)) {
      if (searched) return [];
      throw notAnExport();
    }
    const folder = searched ?? dirname(file);
    const deep = searched !== undefined;
    return sources(
      [file],
      shared(`odi ${deep} ${folder}`, () => new Repository(exportsIn(folder, deep), readLimited, searched)),
    );
  },
};

export const odiZipReader: FileReader = {
  extension: '.zip',
  inFolders: false,
  async open(file) {
    const archive = await archiveFiles(file);
    const names = archive.names.filter((name) => /\.xml$/i.test(name) && isExport(archive.read(name)));
    if (names.length === 0) throw notAnExport();
    const members = new Map(names.map((name) => [join(file, name), name]));
    const paths = [...members.keys()];
    return sources(paths, new Repository(paths, (path) => archive.read(members.get(path) as string), file));
  },
};
