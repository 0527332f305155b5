import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { levelCss } from '../../../shell/theme/theme';
import { captionsOf } from '../drawing/captions';
import { actionColours } from '../drawing/colours';
import type { Subject } from '../drawing/picture';

/** Prepares a view for drawing. An action has the same colour in all the views that are seen `together`. */
export function subjectOf(view: GraphView, together: readonly GraphView[] = [view]): Subject {
  return {
    view,
    captions: captionsOf(view),
    palette: { history: levelCss(view.level), actions: actionColours(together) },
  };
}
