import './on-the-map.css';
import { Footprints, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Acquaintance } from '../../../../src-main/engine/studio/city/views';
import { showView } from '../../../run/camera';
import { useCity } from '../../../run/map/city';
import { useWorld } from '../../../run/store';
import { durationText } from '../../../run/wording';
import { Button } from '../../../shell/ui/kit';
import { replayFrom } from '../model/selection';

export function memoryText({ memory, secondsLeft }: Acquaintance): string {
  const left = durationText(Math.ceil(secondsLeft));
  return `${Math.round(memory * 100)}% remembered. Out of sight, it returns to the crowd in ${left}.`;
}

/** The part of an agent's card that is about its body on a crowd map. */
export function OnTheMap({ name }: { name: string }): ReactNode {
  const since = useWorld(({ cityView }) =>
    cityView?.agent?.name === name ? cityView.agent.path.at(0)?.time : undefined,
  );
  const memory = useWorld(({ city, cityView, site }) => {
    const own = cityView?.acquaintances.find((each) => each.agent === name && each.site === city?.sites[site]?.name);
    return own && memoryText(own);
  });
  const tails = useCity((state) => state.tails);
  if (since === undefined) return null;
  const toggleTailing = (): void => {
    useCity.setState({ showsScene: false });
    useCity.setState({ tails: !tails });
    if (!tails) showView('eyes');
  };
  return (
    <section className="city-card" aria-label="On the map">
      {memory && (
        <p>
          <strong>From the crowd.</strong> {memory}
        </p>
      )}
      <Button icon={Footprints} aria-pressed={tails} title="The observer walks behind it" onClick={toggleTailing}>
        Walk behind
      </Button>
      <Button icon={History} onClick={() => replayFrom(since)}>
        Replay its path
      </Button>
    </section>
  );
}
