import { engineHandlers } from '../handlers/engine/index.ts';
import type { Dispatch } from '../handlers/types.ts';
import { notify, serve } from './serve.ts';

serve(({ name, input }) => (engineHandlers as Dispatch<'engine'>)[name](input, { notify }));
