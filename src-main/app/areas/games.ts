import { z } from 'zod';
import { runningGames } from '../../files/sockets/running-games';
import { defineArea } from '../area';

export default defineArea('games', { list: { args: z.undefined(), run: runningGames } });
