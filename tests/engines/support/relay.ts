import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { EXECUTABLE, ROOT } from './tools';

/** Starts a listening server behind a relay, which drops a connection that asks for `counters`. Both end with the test. */
export async function droppingRelay(): Promise<{ port: number; token: string }> {
  const server = spawn(EXECUTABLE, ['serve', '--listen'], { cwd: ROOT, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  const { port, token } = JSON.parse(String(await once(server.stdout, 'data')));
  const relay = createServer((game) => {
    const engine = connect(port, '127.0.0.1');
    game.on('data', (bytes) => (bytes.includes('"counters"') ? game.destroy() : engine.write(bytes)));
    engine.pipe(game);
    game.on('close', () => engine.destroy());
    for (const socket of [game, engine]) socket.on('error', () => game.destroy());
  });
  onTestFinished(() => void relay.close());
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return { port: (relay.address() as AddressInfo).port, token };
}
