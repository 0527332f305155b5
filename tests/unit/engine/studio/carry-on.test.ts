import { describe, expect, test } from 'vitest';
import { edited, KINDS_OF_SITE, marketTown } from '../../support/market-town';
import { openStudio } from '../../support/studio';

describe.each(KINDS_OF_SITE)('the window on a site with %s', (kind) => {
  const files = marketTown(kind);

  test('a run that edits have restarted can be carried on, and loses nothing to the edits in between', () => {
    const window = openStudio({ files }).take(30);
    const [{ time }, history] = [window.world, window.history()];
    window.edit({ files: edited(files, '(:action walk', '(:action wal') });
    window.take(1);
    expect(window.edit({ files: marketTown(kind, { weights: { walk: 0 } }) })).toBe('restarted');
    expect(window.show().run.summary.interruptedAt).toBe(time);
    expect(window.carryOn()).toEqual(['the edit adds the weight of walk']);
    expect(window.history()).toEqual(history);
    expect(window.show().run.summary.interruptedAt).toBeUndefined();
    expect(window.take(2).world.time).toBeGreaterThan(time);
    window.seek({ time: 3 });
    expect(window.show().playback.time).toBe(3);
    expect(() => window.carryOn()).toThrow('no edit has restarted a run');
  });

  test('a directed run comes back as the main one, and a restart ends the offer', () => {
    const window = openStudio({ files }).take(3);
    window.create({ type: 'ghost', effect: '(at ?self gate)' });
    window.edit({ files: marketTown(kind, { idleWeight: 2 }) });
    expect(window.branchNames).toEqual(['Main run', 'Before the edit']);
    window.carryOn();
    expect(window.branchNames).toEqual(['Main run']);
    expect(window.agents()).toContain('ghost-1');
    window.edit({ files });
    window.restart();
    expect(window.session.interruptedAt).toBeUndefined();
    expect(window.branchNames).toEqual(['Main run', 'Before the edit']);
  });

  test('created objects get lanes and spots, move nothing, and are not drawn before their time', () => {
    const window = openStudio({ files });
    const homesOf = ({ objects }) =>
      new Map(objects.flatMap(({ name, role, home }) => (role === 'place' ? [[name, home]] : [])));
    const before = homesOf(window.show().run.site.scenes.scene);
    window.take(3);
    window.create({ type: 'place', name: 'well', effect: '(and (road gate well) (road well gate))' });
    window.create({ type: 'ghost', name: 'casper', effect: '(at casper well)' });
    const { run, site } = window.show();
    const { scene } = run.site.scenes;
    const after = homesOf(scene);
    expect(run.isAnother).toBe(false);
    expect(run.site.world.lanes).toEqual(['ann', 'bob', 'cat', 'casper']);
    expect(after).toEqual(new Map([...before, ['well', window.session.turns.site.coordinates.of('well')]]));
    expect(new Set([...after.values()].map(String)).size).toBe(5);
    const [casper, well] = ['casper', 'well'].map((name) => scene.objects.findIndex((each) => each.name === name));
    expect(site.turn.to.anchors[casper]).toBe(well);
    window.seek({ time: 0.5 });
    const { anchors } = window.show().site.turn.to;
    expect([anchors[casper], anchors[well]]).toEqual([-1, -1]);

    expect(window.edit({ files: edited(files, '(:action walk', '; On foot.\n(:action walk') })).toBe('kept');
    expect(window.agents()).toContain('casper');
    window.branch({ turnId: window.show().site.turn.turnId, newSeed: false });
    expect(window.agents()).not.toContain('casper');
    window.create({ type: 'ghost', name: 'casper', effect: '(at casper lane)' });
    expect(window.take(2).agents()).toContain('casper');
  });
});
