import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** All chance in training comes from here, so that a seed fixes the result. */
export interface Random {
  /** In [0, 1). */
  uniform(): number;
  /** A whole number below `limit`. */
  below(limit: number): number;
  normals(count: number): Float32Array;
}

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Small seeds start out alike.
  generator.jump();
  const uniform = (): number => uniformFloat32(generator);
  return {
    uniform,
    below: (limit) => Math.floor(uniform() * limit),
    normals(count) {
      const values = new Float32Array(count);
      for (let i = 0; i < count; i += 2) {
        const radius = Math.sqrt(-2 * Math.log(1 - uniform()));
        const angle = 2 * Math.PI * uniform();
        values[i] = radius * Math.cos(angle);
        if (i + 1 < count) values[i + 1] = radius * Math.sin(angle);
      }
      return values;
    },
  };
}
