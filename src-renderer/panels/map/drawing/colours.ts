import type { Bodies, Layout, OverlayTone, Scenery } from '../../../../src-main/engine/regions/map/views';
import { levelColour, tokenColour, useTheme } from '../../../shell/theme/theme';

export type Role = (Scenery['solids'] | Scenery['patches'])[number]['role'];
type Named = Role | 'sky' | 'ground' | 'grid' | 'block';

const NAMES = 'sky ground grid block wall building rock water road avoid closed station source exit'.split(' ');
const LOOK_COLOURS = 8;
/** How far a body that is only estimated fades into the ground. */
const FADE = 0.35;

/** All colours are in hex. */
export interface Colours extends Record<Named, string> {
  accent: string;
  text: string;
  panel: string;
  tones: Record<OverlayTone, string>;
  /** The levels' colours, coarsest first. */
  levels: string[];
  looks: string[];
}

let cached: { layout?: Layout; theme: string; colours: Colours } | undefined;

/** Returns the same object until the layout or the theme changes. */
export function coloursOf(layout: Layout | undefined): Colours {
  const { theme } = useTheme.getState();
  if (cached && cached.layout === layout && cached.theme === theme) return cached.colours;
  const levels = (layout?.levels ?? ['']).map((_, index) => levelColour(index + 1));
  const named = Object.fromEntries(NAMES.map((name) => [name, tokenColour(`--world-${name}`)]));
  const colours: Colours = {
    ...(named as Record<Named, string>),
    accent: tokenColour('--accent'),
    text: tokenColour('--text'),
    panel: tokenColour('--bg-panel'),
    tones: {
      plain: tokenColour('--text-faint'),
      fine: levels[levels.length - 1],
      coarse: levels[0],
      event: tokenColour('--world-event'),
      warning: tokenColour('--error'),
      caution: tokenColour('--warning'),
      go: tokenColour('--success'),
    },
    levels,
    looks: layout?.looks.map(({ colour }, index) => colour ?? lookColour(index)) ?? [],
  };
  cached = { layout, theme, colours };
  return colours;
}

export function lookColour(index: number): string {
  return tokenColour(`--look-${(index % LOOK_COLOURS) + 1}`);
}

export interface BodyColours {
  all: string[];
  /** Returns the index of a body's colour in `all`. */
  indexOf(bodies: Bodies, body: number): number;
}

export function bodyColours({ levels, looks, ground }: Colours, byLevel: boolean): BodyColours {
  if (byLevel) return { all: levels, indexOf: ({ level }, body) => level[body] - 1 };
  return {
    all: [...looks, ...looks.map((colour) => mixed(colour, ground, FADE))],
    indexOf: ({ look, level }, body) => look[body] + (level[body] === 1 && levels.length > 1 ? looks.length : 0),
  };
}

/** Returns the channels of a colour, each from 0 to 255. */
export function channelsOf(hex: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

export function mixed(from: string, to: string, share: number): string {
  const ends = channelsOf(to);
  const channels = channelsOf(from).map((start, index) => Math.round(start + (ends[index] - start) * share));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
