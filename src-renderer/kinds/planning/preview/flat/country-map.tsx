import type { ReactNode } from 'react';
import type { Country } from '../../../../../src-main/engine/scene/scene';
import type { SitesStatus } from '../../../../../src-main/engine/studio/sites/views';
import { levelCss } from '../../../../shell/theme/theme';
import { visitSite } from '../controls/site-flights';
import { useViewpoint } from '../model/store';

interface CountryMapProps {
  country: Country;
  allSites: SitesStatus;
  /** A large map stands in for the 3D picture, and names the sites. */
  isLarge?: boolean;
}

/** Shows all sites from above, each in its level's colour. A click on a site flies there. */
export function CountryMap({ country, allSites, isLarge }: CountryMapProps): ReactNode {
  const { sites, roads } = country;
  const { at, lookAt } = useViewpoint(sites[0].scene);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const metres = sites.map(({ scene }) => scene.site.centre[axis]);
    return [Math.min(...metres), Math.max(...metres)];
  });
  const dot = Math.max(sites[0].scene.site.radius * 0.6, Math.max(right - left, bottom - top) / (isLarge ? 90 : 58));
  const margin = dot * (isLarge ? 6 : 3);
  const [x, z] = [
    Math.max(left - dot * 2, Math.min(right + dot * 2, at[0])),
    Math.max(top - dot * 2, Math.min(bottom + dot * 2, at[2])),
  ];
  const degrees = (Math.atan2(lookAt[2] - at[2], lookAt[0] - at[0]) * 180) / Math.PI;
  return (
    <svg
      className="preview-map preview-country"
      viewBox={`${left - margin} ${top - margin} ${right - left + 2 * margin} ${bottom - top + 2 * margin}`}
      fontSize={dot * 1.5}
      role="img"
      aria-label="Map of the sites and the observer"
    >
      <path
        className="roads"
        d={roads
          .map(({ points }) => `M${points[0][0]} ${points[0][2]}L${points.at(-1)?.[0]} ${points.at(-1)?.[2]}`)
          .join('')}
      />
      {allSites.sites.map(({ name, level }, index) => {
        const [cx, cy] = sites[index]?.scene.site.centre ?? [0, 0];
        return (
          <g key={name} className="town" data-chosen={name === allSites.chosen} onPointerDown={() => visitSite(name)}>
            <title>{`${name}, at level ${level}. Click to fly there.`}</title>
            <circle cx={cx} cy={cy} r={dot * 2.6} fill="transparent" />
            <circle className="dot" cx={cx} cy={cy} r={dot * (level > 1 ? 1.5 : 1)} fill={levelCss(level)} />
            {isLarge && (
              <text x={cx} y={cy + dot * 3.4}>
                {name}
              </text>
            )}
          </g>
        );
      })}
      <g className="observer" transform={`translate(${x} ${z}) scale(${dot / 3.5}) rotate(${degrees})`}>
        <path d="M0 0L26 -16A30 30 0 0 1 26 16Z" />
        <circle r={3} />
      </g>
    </svg>
  );
}
