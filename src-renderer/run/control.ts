/** What a designer does in a game's place, at the chosen site. Each rejects with the reason if it is refused. */
import { create } from 'zustand';
import type { Report } from '../../src-main/api/control-types';
import type { CarriedOut } from '../../src-main/engine/regions/planning/control/handover';
import type { ReportedOutcome } from '../../src-main/engine/regions/planning/region/control-commands';
import type { ControlStatus } from '../../src-main/engine/studio/sites/control-status';
import { type CallOptions, call } from '../shell/bridge/call';
import { useAnswer } from './answer';
import { askInTurn } from './queue';
import { chosenSite, useWorld } from './store';

/** Counts the calls made here, since not all of them leave a mark in the history. */
const useSteering = create(() => ({ count: 0 }));

export function useControl(): ControlStatus | undefined {
  const revision = useWorld((state) => state.status?.revision);
  const level = useWorld((state) => state.status?.level);
  const count = useSteering((state) => state.count);
  return useAnswer(`control ${revision} ${level} ${count}`, () => call('world.control'));
}

export async function performAction(action: string): Promise<void> {
  await steer((options) => call('world.perform', { action, site: chosenSite() }, options));
}

export function carryOut(actions: CarriedOut[]): Promise<void> {
  return steer((options) => call('world.carryOut', { actions, site: chosenSite() }, options));
}

export function reportAction(action: string, outcome: ReportedOutcome): Promise<Report> {
  return steer((options) => call('world.report', { action, outcome, site: chosenSite() }, options));
}

export function supplyFacts(name: string, facts: (string | number)[][]): Promise<void> {
  return steer((options) => call('world.supply', { name, facts, site: chosenSite() }, options));
}

export function giveGoal(agent: string, goal: string, keep: boolean): Promise<void> {
  return steer((options) => call('world.giveGoal', { agent: atChosenSite(agent), goal, keep }, options));
}

export function withdrawGoal(agent: string, goal: string): Promise<void> {
  return steer((options) => call('world.withdrawGoal', { agent: atChosenSite(agent), goal }, options));
}

function atChosenSite(agent: string): string {
  const site = chosenSite();
  return site ? `${site}/${agent}` : agent;
}

async function steer<Result>(send: (options: CallOptions) => Promise<Result>): Promise<Result> {
  const result = await askInTurn(send);
  useSteering.setState(({ count }) => ({ count: count + 1 }));
  return result;
}
