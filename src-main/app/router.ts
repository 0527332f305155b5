import type { Reply, Request } from '../contract/contract';
import { type MainArea, RelayedFailure } from './area';
import { callWorker } from './workers';

const areas = Object.values(import.meta.glob<MainArea>('./areas/*.ts', { eager: true, import: 'default' }));

/** Sends `area.method` to the main process's area of that name, or else to the worker of that name. */
export async function route(request: Request): Promise<Reply> {
  const [areaName, methodName] = request.channel.split('.');
  const method = areas.find(({ name }) => name === areaName)?.methods.get(methodName);
  if (!method) return callWorker(request);
  try {
    return { value: await method.run(method.args.parse(request.args), request.id) };
  } catch (error) {
    if (error instanceof RelayedFailure) return { failure: error.failure };
    throw error;
  }
}
