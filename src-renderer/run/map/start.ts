/** Keeps a map's selection and view state in step with the run on show. */
import type { MapSetup } from '../../../src-main/engine/studio/maps/views';
import { toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';
import { showView } from '../camera';
import { useWorld } from '../store';
import { extentOf } from './bounds';
import { renewRequest } from './requests';
import { NO_SELECTION, useMapUi } from './store';

/** A world that is wider than this many of the observer's ranges opens at the observer. */
const WIDEST_FRAMED = 8;

function openView({ layout: { bounds, layers }, observer }: MapSetup): void {
  useMapUi.setState({
    ...NO_SELECTION,
    layers: layers.filter(({ shownAtFirst }) => shownAtFirst).map(({ id }) => id),
  });
  showView(extentOf(bounds) > observer.range * WIDEST_FRAMED ? 'overview' : 'site');
}

export default function start(): void {
  useWorld.subscribe(({ map, runKey, branches, branchId, fault }, before) => {
    if (!map) return;
    if (!before.map) openView(map);
    else if (map !== before.map) renewRequest();
    if (map !== before.map || fault !== before.fault) useMapUi.setState({ draftPath: undefined });
    if (runKey === before.runKey) return;
    useMapUi.setState({ isRecording: false });
    for (const note of branches.find(({ id }) => id === branchId)?.notes ?? [])
      toast(asSentence(note), { tone: 'warning' });
  });
  useMapUi.subscribe((now, before) => {
    if ((['selected', 'followed', 'layers', 'showsEveryone'] as const).some((key) => now[key] !== before[key]))
      renewRequest();
  });
}
