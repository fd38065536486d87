import { argumentsOf, expressionOf, expressionsOf, parametersOf } from './expressions.js';
import { childOf, inside, split, without, type Node } from './nodes.js';
import { OPAQUE, type Expression, type Handler, type Statement } from './tree.js';

/** The header and the body of one part of a compound statement, such as an `elif`. */
interface Clause {
  word: string;
  line: number;
  header: Node[];
  body: Statement[];
}

export function blockOf(node: Node | undefined): Statement[] {
  return without(node?.children ?? [], ':', ';').flatMap((child) => statementsOf(child));
}

function clausesOf(node: Node): Clause[] {
  const clauses: Clause[] = [];
  let run: Node[] = [];
  for (const child of without(node.children, 'async')) {
    if (child.type !== 'Body') {
      run.push(child);
      continue;
    }
    const [word = child, ...header] = run;
    clauses.push({ word: word.type, line: word.line, header, body: blockOf(child) });
    run = [];
  }
  return clauses;
}

function bodyOf(clauses: Clause[], word: string): Statement[] {
  return clauses.find((clause) => clause.word === word)?.body ?? [];
}

function statementsOf(node: Node, decorators: Expression[] = []): Statement[] {
  const { children, line } = node;
  const rest = children.slice(1);
  const name = childOf(node, 'VariableName')?.text ?? '';
  switch (node.type) {
    case 'StatementGroup':
      return blockOf(node);
    case 'ExpressionStatement':
      return [{ is: 'expression', value: expressionsOf(children), line }];
    case 'AssignStatement': {
      const targets = split(without(children, 'TypeDef'), 'AssignOp').map(expressionsOf);
      return [{ is: 'assign', value: targets.length > 1 ? targets.pop() : undefined, targets, line }];
    }
    case 'UpdateStatement': {
      const [target = OPAQUE, value = OPAQUE] = split(children, 'UpdateOp').map(expressionsOf);
      return [{ is: 'update', target, operator: childOf(node, 'UpdateOp')?.text.slice(0, -1) ?? '', value, line }];
    }
    case 'DeleteStatement':
      return [{ is: 'delete', targets: split(rest).map(expressionsOf), line }];
    case 'ReturnStatement':
      return [{ is: 'return', value: expressionsOf(rest), line }];
    case 'RaiseStatement':
      return [{ is: 'raise', value: expressionOf(rest[0]), line }];
    case 'BreakStatement':
      return [{ is: 'break', line }];
    case 'ContinueStatement':
      return [{ is: 'continue', line }];
    case 'ScopeStatement':
      return [
        { is: node.text.startsWith('global') ? 'global' : 'nonlocal', names: rest.map(({ text }) => text), line },
      ];
    case 'IfStatement':
      return clausesOf(node).reduceRight<Statement[]>(
        (no, { word, header, body, line }) =>
          word === 'else' ? body : [{ is: 'if', test: expressionsOf(header), yes: body, no, line }],
        [],
      );
    case 'ForStatement':
    case 'WhileStatement':
      return [loopOf(clausesOf(node), line)];
    case 'TryStatement':
      return [tryOf(clausesOf(node), line)];
    case 'WithStatement':
      return clausesOf(node).map(({ header, body }) => {
        const pairs = split(without(header, '(', ')')).map((run) => split(run, 'as').map(expressionsOf));
        return { is: 'with', items: pairs.map(([value = OPAQUE, target]) => ({ value, target })), body, line };
      });
    case 'MatchStatement':
      return matchOf(node);
    case 'DecoratedStatement': {
      const above = children.filter(({ type }) => type === 'Decorator').map(decoratorOf);
      return without(children, 'Decorator').flatMap((child) => statementsOf(child, above));
    }
    case 'FunctionDefinition': {
      const definition = { name, line, parameters: parametersOf(node), body: blockOf(childOf(node, 'Body')) };
      return [{ is: 'def', definition, decorators, line }];
    }
    case 'ClassDefinition': {
      const bases = argumentsOf(childOf(node, 'ArgList')).flatMap((base) => (base.name ? [] : [base.value]));
      return [{ is: 'class', name, bases, body: blockOf(childOf(node, 'Body')), line }];
    }
    case 'TypeDefinition':
      return [{ is: 'assign', targets: [{ is: 'name', name }], value: expressionOf(children.at(-1)), line }];
    case 'ImportStatement':
      return importsOf(node);
    default:
      return [{ is: 'expression', value: expressionOf(node), line }];
  }
}

function loopOf(clauses: Clause[], line: number): Statement {
  const parts = split(clauses[0]?.header ?? [], 'in').map(expressionsOf);
  const source = parts.pop() ?? OPAQUE;
  return {
    is: 'loop',
    target: parts[0],
    source,
    body: clauses[0]?.body ?? [],
    otherwise: bodyOf(clauses, 'else'),
    line,
  };
}

function tryOf(clauses: Clause[], line: number): Statement {
  const handlers = clauses
    .filter(({ word }) => word === 'except')
    .map(({ header, body, line }): Handler => {
      const [type, name] = split(without(header, '*'), 'as');
      return { type: type && expressionsOf(type), name: name?.[0]?.text, body, line };
    });
  const [body, otherwise, last] = [bodyOf(clauses, 'try'), bodyOf(clauses, 'else'), bodyOf(clauses, 'finally')];
  return { is: 'try', body, handlers, otherwise, last, line };
}

/** A `match` becomes a chain of `if`s over a variable that no source can name. */
function matchOf(node: Node): Statement[] {
  const subject: Expression = { is: 'name', name: `match ${node.from}` };
  const cases = (childOf(node, 'MatchBody')?.children ?? []).filter(({ type }) => type === 'MatchClause');
  const chain = cases.reduceRight<Statement[]>((no, clause) => {
    const { line } = clause;
    const patterns = without(clause.children, 'case', 'Guard', 'Body');
    const only = patterns.length === 1 ? patterns[0] : undefined;
    const guard = childOf(clause, 'Guard');
    const isAny = only?.type === 'CapturePattern';
    const part: Expression = { is: 'opaque', parts: [subject] };
    const captured: Statement = {
      is: 'assign',
      targets: patterns.flatMap(capturesOf),
      value: isAny ? subject : part,
      line,
    };
    const yes = blockOf(childOf(clause, 'Body'));
    if (isAny && !guard) return [captured, ...yes];
    const literal = only?.type === 'LiteralPattern' && only.children.length === 1 ? only.children[0] : undefined;
    const left: Expression = { is: 'binary', operator: '==', left: subject, right: expressionOf(literal), line };
    const test: Expression = guard
      ? { is: 'binary', operator: 'and', left, right: expressionOf(guard.children[1]), line }
      : left;
    return [captured, { is: 'if', test, yes, no, line }];
  }, []);
  const value = expressionsOf(without(node.children, 'match', 'MatchBody'));
  return [{ is: 'assign', targets: [subject], value, line: node.line }, ...chain];
}

function capturesOf(pattern: Node): Expression[] {
  const binds = pattern.type === 'CapturePattern' || pattern.type === 'AsPattern';
  const own = binds ? [expressionOf(childOf(pattern, 'VariableName'))] : [];
  return [...own, ...pattern.children.flatMap(capturesOf)];
}

function decoratorOf(node: Node): Expression {
  const { line } = node;
  const [first, ...names] = node.children.filter(({ type }) => type === 'VariableName');
  const callee = names.reduce<Expression>(
    (of, { text }) => ({ is: 'attribute', of, name: text, line }),
    expressionOf(first),
  );
  const list = childOf(node, 'ArgList');
  return list ? { is: 'call', callee, arguments: argumentsOf(list), line } : callee;
}

function importsOf(node: Node): Statement[] {
  const { line } = node;
  const joined = (nodes: Node[]): string => nodes.map(({ text }) => text).join('');
  const parts = split(inside(node), 'import');
  const named = split(parts.at(-1) ?? []).map((run) => split(run, 'as').map(joined));
  if (node.children[0]?.type !== 'from')
    return named.map(([module = '', alias]) => ({ is: 'import', module, alias, line }));
  const source = joined(parts[0]?.slice(1) ?? []);
  const module = source.replace(/^\.+/, '');
  const names = named.map(([name = '', alias = name]) => ({ name, alias }));
  return [{ is: 'from', level: source.length - module.length, module, names, line }];
}
