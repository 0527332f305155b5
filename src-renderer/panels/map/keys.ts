import type { KeyboardEvent } from 'react';
import { currentView, showView } from '../../run/camera';
import { stepFrom } from '../../run/map/bounds';
import { currentStand, placeObserver, walkingSpeed } from '../../run/map/observer';
import { selectBody, useSpatial } from '../../run/map/store';
import { togglePlay } from '../../run/playback';
import { holdKey, type Steering } from '../preview/steering';

export const KEY_HINT = 'W A S D walk · arrows turn · double click moves the observer';
const TURN_DEGREES_PER_SECOND = 90;

export function onWorldKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { armed } = useSpatial.getState();
  if (event.key === ' ') togglePlay();
  else if (event.key !== 'Escape') {
    if (!holdKey(event.code, steer)) return;
  } else if (armed) useSpatial.setState({ armed: undefined });
  else if (currentView() === 'eyes') showView('site');
  else selectBody(undefined);
  event.preventDefault();
}

function steer([ahead, right, , turnLeft, alsoAhead]: Steering): void {
  const { at, heading } = currentStand();
  const speed = walkingSpeed();
  placeObserver({
    at: stepFrom(stepFrom(at, heading, (ahead + alsoAhead) * speed), heading + 90, right * speed),
    heading: heading - turnLeft * TURN_DEGREES_PER_SECOND,
  });
}
