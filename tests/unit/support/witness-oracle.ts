/** Works out who saw what at a site by replaying its `history()`, with sight that is written by hand for each world. */
import type { Action, ProjectFiles, Turn } from '../../../src-main/library/index';
import { flatten, interpreter, parse, parseJson, result } from './replay.mjs';

export interface Facts {
  holds(...words: string[]): boolean;
  /** The objects that complete a fact of two arguments. */
  where(predicate: string, agent: string): string[];
}

export interface Eyes {
  sees(facts: Facts, witness: string, actor: string): boolean;
  /** The actions by which an agent changes its place. */
  moves: string[];
  /** Whether a witness sees an action that has no agent. */
  watches?(facts: Facts, witness: string, action: Action): boolean;
}

export interface OracleDeed extends Action {
  time: number;
  actor?: string;
  /** When and how each other agent saw it. */
  seen: Map<string, { seenAt: number; kind: string }>;
}

const localName = (name: string) => name.slice(name.indexOf('/') + 1);
const rounded = (time: number) => Math.round(time * 1e6) / 1e6;

export function replaySight(files: ProjectFiles, site: string, history: Turn[], agents: string[], eyes: Eyes) {
  const read = (path: string) =>
    typeof files[path] === 'string' ? files[path] : new TextDecoder().decode(files[path]);
  const settings = parseJson(read('alibi.json'));
  const { domain, turnSeconds = 1 } = settings.levels.at(-1);
  const problem = settings.sites?.find(({ name }: { name: string }) => name === site)?.problem ?? settings.problem;
  const state = interpreter(parse(read(domain)), parse(read(problem)), [], new Set());
  const travellers: string[] = settings.travel?.travellers.map(({ name }: { name: string }) => name) ?? [];
  const absent = new Set([...travellers, ...agents.filter((agent) => !state.typesOf.has(agent))]);
  for (const fact of state.init)
    if (travellers.some((name) => fact.includes(name))) state.put(state.cellOf(fact), false);
  const apply = (writes: { cell: object }[]) => {
    for (const write of writes) if (!Number.isNaN(result(write))) state.put(write.cell, result(write));
  };
  const facts: Facts = {
    holds: (...words) => state.valueOf(words) === true,
    where: (predicate, agent) =>
      [...(state.cellOf([predicate, agent]).next ?? [])].filter(([, { value }]) => value).map(([name]) => name),
  };
  const present = () => agents.filter((agent) => !absent.has(agent));
  const seers = (actor: string) =>
    absent.has(actor) ? [] : present().filter((each) => each !== actor && eyes.sees(facts, each, actor));

  const deeds: OracleDeed[] = [];
  const meetings: { witness: string; agent: string; time: number; until: number }[] = [];
  const open = new Map<string, (typeof meetings)[number]>();
  const latest = new Map<string, OracleDeed>();
  const note = (deed: OracleDeed, witness: string, seenAt: number, kind: string) =>
    deed.seen.has(witness) || deed.seen.set(witness, { seenAt, kind });

  function takeTurn(start: number, end: number, actions: Action[]) {
    const begun = actions.map((action): OracleDeed => {
      const actor = action.agent && localName(action.agent);
      return { ...action, time: start, actor, seen: new Map() };
    });
    deeds.push(...begun);
    for (const deed of begun) {
      if (deed.actor) latest.set(deed.actor, deed);
      else for (const each of present()) if (eyes.watches?.(facts, each, deed)) note(deed, each, start, 'saw');
    }
    for (const agent of present()) {
      const deed = latest.get(agent);
      const lasts = deed && end > start && rounded(deed.time + (settings.durations?.[deed.name] ?? 0)) > start;
      for (const witness of seers(agent)) {
        if (deed && (lasts || begun.includes(deed))) note(deed, witness, start, 'saw');
        if (end === start) continue;
        const known = open.get(`${witness} ${agent}`);
        if (known?.until === start) known.until = end;
        else open.set(`${witness} ${agent}`, meetings[meetings.push({ witness, agent, time: start, until: end }) - 1]);
      }
    }
    for (const { name, arguments: terms } of actions) apply(state.actions.get(name).writes([...terms]));
    for (const deed of begun) {
      if (end === start) latest.delete(deed.actor ?? '');
      if (!deed.actor || !eyes.moves.includes(deed.name)) continue;
      const after = seers(deed.actor);
      for (const [witness, seen] of deed.seen) if (!after.includes(witness)) seen.kind = 'went';
      for (const witness of after) note(deed, witness, start, 'came');
    }
  }

  let now = 0;
  function idleUntil(time: number) {
    while (now < time) {
      const end = Math.min(time, rounded((Math.floor(now / turnSeconds + 1e-3) + 1) * turnSeconds));
      takeTurn(now, end, []);
      now = end;
    }
  }
  for (const { start, end, actions, change, level } of flatten(history, settings.levels.length) as Turn[]) {
    idleUntil(start);
    if (level === settings.levels.length && (!change || actions.length > 0)) {
      takeTurn(start, end, actions);
      now = end;
    } else if (actions.length > 0) throw new Error(`the turn at ${start} has no alibi`);
    if (change?.effect) apply(state.effect(parse(change.effect))());
    if (change && ['spawn', 'arrival', 'create'].includes(change.kind)) absent.delete(change.name ?? '');
    if (change?.kind === 'retire' || change?.kind === 'departure') absent.add(change.name ?? '');
  }
  idleUntil(history.at(-1)?.end ?? 0);
  return { deeds, meetings };
}
