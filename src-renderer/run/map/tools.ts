/** The tools that a world's layout lists, such as ordering a unit about. */

import type { Order, Tool } from '../../../src-main/engine/regions/map/views';
import type { Point } from '../../../src-main/engine/regions/observer';
import { call } from '../../shell/bridge/call';
import { errorText, toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';
import { inTurn } from '../queue';
import { addressed } from './city';
import { roundedPoint } from './observer';
import { selectBody, useMapUi } from './store';

/** Arms it, or puts it down if it is armed. */
export function toggleTool(tool: Tool): void {
  const isArmed = useMapUi.getState().armed?.tool.id === tool.id;
  useMapUi.setState({ armed: isArmed ? undefined : { tool, amount: tool.amount?.initial } });
}

/** A click in the world selects a body, or gives the armed tool what it needs next. */
export function clickWorld(body: number | undefined, at: Point | undefined): void {
  const { armed, selected } = useMapUi.getState();
  if (!armed) selectBody(body);
  else if (armed.tool.needsBody && (selected === undefined || !armed.tool.needsPoint)) selectBody(body ?? selected);
  else if (armed.tool.needsPoint && at) void applyTool(roundedPoint(at));
}

export function applyTool(at?: Point): Promise<void> {
  const { armed, selected } = useMapUi.getState();
  if (!armed) return Promise.resolve();
  const { tool, amount } = armed;
  const order: Order = { tool: tool.id, body: tool.needsBody ? selected : undefined, at, amount };
  return inTurn(async () => {
    try {
      toast(asSentence(await call('world.order', addressed(order))), { tone: 'success' });
      useMapUi.setState({ armed: undefined });
    } catch (error) {
      toast(asSentence(errorText(error)), { tone: 'warning' });
    }
  });
}
