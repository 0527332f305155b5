/** How a name in alibi.json or in PDDL finds a clip of a model. */

/** The keys of `animations` that stand for walking, for any other action, and for doing nothing. */
export const USUAL_CLIPS = ['walk', 'work', 'idle'] as const;

/** Case and punctuation do not count, nor does what Blender puts before a bar: "Armature|Pick_Lock" is `pick-lock`. */
export function clipKey(name: string): string {
  return name
    .slice(name.lastIndexOf('|') + 1)
    .toLowerCase()
    .normalize('NFC')
    .replace(/[\s_.-]/g, '');
}

/** Returns the index of the clip that a name stands for, or -1. A clip of exactly that name comes first. */
export function findClip(clips: readonly string[], name: string): number {
  return clips.includes(name) ? clips.indexOf(name) : clips.map(clipKey).indexOf(clipKey(name));
}
