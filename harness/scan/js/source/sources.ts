import { resolve } from 'node:path';
import { ts } from '#ts-morph';
import type { Unread } from '../../../model/scan.js';
import { CONFLICT, conflictLine } from '../../../system/files.js';
import type { FrameworkScan } from '../framework.js';
import { readSource } from './disk.js';
import { createResolver } from './resolve.js';
import { isMinified } from './size.js';
import { createSurvey, importedBy, surveyFile } from './survey.js';

/** The user's files, parsed on demand. */
export class Sources {
  readonly survey = createSurvey();
  /** The files that were asked for. Others are read only as far as these reach into them. */
  readonly scanned = new Set<ts.SourceFile>();
  /** The files that were left out, or read in part, by their absolute paths. */
  readonly unread: Unread[] = [];
  private readonly files = new Map<string, ts.SourceFile | undefined>();
  private readonly resolver = createResolver();

  constructor(private readonly frameworks: FrameworkScan[]) {}

  /** Adds files to those scanned, and with `followImports` everything that they import. */
  include(paths: string[], followImports: boolean): void {
    for (const path of paths) {
      const file = this.read(resolve(path));
      if (file) this.scanned.add(file);
    }
    // Direct imports are read either way, since they declare the classes and types that the scanned files use.
    for (const file of this.scanned) {
      // What a scanned file exports is its own, wherever it is defined.
      const reExported = file.statements
        .filter(ts.isExportDeclaration)
        .filter((node) => !node.isTypeOnly)
        .map(importedBy);
      const followed = followImports ? this.runBy(file) : reExported;
      for (const specifier of this.survey.imports.get(file) ?? []) {
        const imported = this.imported(specifier, file);
        if (imported && followed.includes(specifier)) this.scanned.add(imported);
      }
    }
  }

  /** The imports that run with a file. A module that only gives types does not, so its tools and texts are not the agent's. */
  runBy(file: ts.SourceFile): string[] {
    const forTypes = file.statements
      .filter((node) => ts.isImportDeclaration(node) && node.importClause?.isTypeOnly)
      .map(importedBy);
    const specifiers = this.survey.imports.get(file) ?? [];
    return specifiers.filter((specifier) => {
      const count = (list: unknown[]): number => list.filter((other) => other === specifier).length;
      return count(specifiers) > count(forTypes);
    });
  }

  imported(specifier: string, importer: ts.SourceFile): ts.SourceFile | undefined {
    // An alias may point an SDK's name at its own source, as in the SDK's repository.
    if (this.frameworkOf(specifier)) return undefined;
    const path = this.resolver(specifier, importer.fileName);
    return path === undefined ? undefined : this.read(path);
  }

  frameworkOf(specifier: string): FrameworkScan | undefined {
    return this.frameworks.find(({ packages }) =>
      packages.some((name) => specifier === name || specifier.startsWith(`${name}/`)),
    );
  }

  frameworksIn(file: ts.SourceFile): FrameworkScan[] {
    return (this.survey.imports.get(file) ?? []).flatMap((specifier) => this.frameworkOf(specifier) ?? []);
  }

  private read(path: string): ts.SourceFile | undefined {
    if (!this.files.has(path)) this.files.set(path, this.parse(path));
    return this.files.get(path);
  }

  private parse(path: string): ts.SourceFile | undefined {
    // JSON holds no tool, and a value that is not known is no fault.
    const skip = (cause: string, line = 1): undefined =>
      path.endsWith('.json') ? undefined : void this.unread.push({ file: path, line, cause: `${cause}.` });
    const text = readSource(path);
    if (typeof text !== 'string') return text && skip(text.cause);
    if (isMinified(path, text)) return undefined;
    const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    try {
      const file = path.endsWith('.json')
        ? ts.createSourceFile(path, `module.exports = ${text}`, options, false, ts.ScriptKind.JS)
        : ts.createSourceFile(path, text, options);
      const conflict = conflictLine(text);
      if (conflict && hasSyntaxError(file)) skip(CONFLICT, conflict);
      surveyFile(this.survey, file, (imports) => imports.flatMap((name) => this.frameworkOf(name)?.generics ?? []));
      return file;
    } catch (error) {
      // The parser recurses, and generated code can be nested more deeply than the stack allows.
      if (error instanceof RangeError) return skip('it is nested too deeply');
      throw error;
    }
  }
}

function hasSyntaxError(file: ts.SourceFile): boolean {
  return (file as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length > 0;
}
