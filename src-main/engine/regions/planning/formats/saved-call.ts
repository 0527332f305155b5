import { z } from 'zod';

export const savedCall = z.string().regex(/^\([^\s()]+( [^\s()]+)*\)$/, 'expected a call, as "(coins marco)"');
