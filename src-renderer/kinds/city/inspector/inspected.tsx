/** What the inspector shows of a world with maps while no turn is selected. */
import { Footprints, UserRoundSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CityMap } from '../../../../src-main/engine/studio/city/views';
import type { Inspected } from '../../../panels/inspector/kind';
import { Section } from '../../../panels/inspector/parts';
import { useCity } from '../../../run/map/city';
import { selectBody, useMapUi } from '../../../run/map/store';
import { useWorld } from '../../../run/store';
import { NumberInput } from '../../../shell/ui/inputs';
import { Button, EmptyState, LevelBadge } from '../../../shell/ui/kit';
import { capitalised } from '../../../shell/ui/wording';
import { BodyStory, Counters } from '../../map/inspector/inspector';
import { followExtra, goAlong, selectAgent, selectExtra } from '../model/selection';
import { memoryText } from './on-the-map';

/** Gives nothing in a world without maps. */
export function useInspectedCity(visible: boolean): Inspected | undefined {
  const city = useWorld((state) => state.city);
  const body = useMapUi((state) => state.selected);
  const index = useCity((state) => state.selectedMap);
  const view = useWorld((state) => (visible && body !== undefined ? state.cityView : undefined));
  if (!city) return undefined;
  const map = city.maps.at(index);
  if (body === undefined || !map)
    return {
      heading: { label: 'The maps', title: <strong>The maps</strong>, summary: 'Click somebody', controls: <Finder /> },
      body: visible && <Overview />,
    };
  const { layout } = map;
  const { story, time = 0 } = view ?? {};
  const nameOf = (id: number): string => `${capitalised(layout.noun[0])} ${id}`;
  return {
    key: `${index} ${body}`,
    heading: {
      label: 'The selected body',
      title: (
        <>
          <strong className="truncate body-title">{story ? capitalised(story.title) : nameOf(body)}</strong>
          {story && <LevelBadge level={story.level}>{layout.levels[story.level - 1]}</LevelBadge>}
        </>
      ),
      controls: story && <FollowButton map={map} />,
      onClear: () => selectBody(undefined),
    },
    body: story ? (
      <BodyStory {...{ story, layout, time, nameOf }} onSelect={(other) => selectExtra(index, other)} />
    ) : (
      view && (
        <EmptyState title="Not on the map just now">It has reached the end of its way, or is yet to come.</EmptyState>
      )
    ),
  };
}

/** Finds a body on the chosen site's map, or else on the roads. */
function Finder(): ReactNode {
  const maps = useWorld((state) => state.city?.maps) ?? [];
  const site = useWorld(({ city, site: index }) => city?.sites[index]?.name);
  const map = maps.find((each) => each.site === site) ?? maps.at(-1);
  if (!map) return null;
  const [noun] = map.layout.noun;
  return (
    <NumberInput
      label={`Find a ${noun} by its number`}
      className="body-find"
      placeholder={`${capitalised(noun)} no.`}
      min={0}
      value={undefined}
      onChange={(id) => selectExtra(maps.indexOf(map), Math.round(id))}
    />
  );
}

function FollowButton({ map }: { map: CityMap }): ReactNode {
  return map.site === undefined ? (
    <Button icon={Footprints} onClick={goAlong}>
      Go along
    </Button>
  ) : (
    <Button
      icon={UserRoundSearch}
      title="Gives it a name, a home and a job, and goes along with it"
      onClick={followExtra}
    >
      Follow
    </Button>
  );
}

function Overview(): ReactNode {
  // The list is a new one in every view, and its text changes far less often.
  useWorld(({ cityView }) => cityView?.acquaintances.map((each) => each.agent + memoryText(each)).join());
  const known = useWorld.getState().cityView?.acquaintances ?? [];
  return (
    <>
      {known.length > 0 && (
        <Section title="From the crowd">
          <ul className="city-known">
            {known.map((each) => (
              <li key={`${each.site}/${each.agent}`}>
                <button type="button" className="inspector-link" onClick={() => selectAgent(each.site, each.agent)}>
                  {each.agent}
                </button>{' '}
                <span className="muted">{memoryText(each)}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Counters />
    </>
  );
}
