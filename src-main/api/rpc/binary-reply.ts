/** The binary form of `positions` and of a map's `frame`. docs/reference/protocol.md gives its layout. */

import type { SpatialFrame } from '../../engine/regions/map/views';
import type { Positions } from '../agent-types';
import { AlibiError } from '../error';

/** The bytes 0, `A`, `L` and `B`. No line of JSON begins with a zero. */
const MARK = 0x424c4100;
const HEADER_BYTES = 32;
const HAS_IDS_AND_LOOKS = 1;
const HAS_MEMBERS = 2;

export class BinaryReply {
  private constructor(
    private readonly time: number,
    private readonly revision: number,
    private readonly flags: number,
    /** Those of four bytes an entry come first, so that each is aligned. */
    private readonly arrays: (Float32Array | Uint32Array | Uint8Array)[],
  ) {}

  static ofPositions({ x, y, heading, level, revision }: Positions, time: number): BinaryReply {
    return new BinaryReply(time, revision, 0, [x, y, heading, level]);
  }

  static ofFrame({ time, bodies: { x, y, heading, ids, members, level, look } }: SpatialFrame): BinaryReply {
    const flags = HAS_IDS_AND_LOOKS | (members ? HAS_MEMBERS : 0);
    return new BinaryReply(time, 0, flags, [x, y, heading, ids, ...(members ? [members] : []), level, look]);
  }

  /** The whole reply to the request with this id. */
  bytes(id: number): Uint8Array {
    if (id !== id >>> 0)
      throw new AlibiError('argument', 'binary: the "id" of this request must be a whole number below 2^32');
    const size = this.arrays.reduce((sum, each) => sum + each.byteLength, HEADER_BYTES);
    const bytes = new Uint8Array(Math.ceil(size / 4) * 4);
    const header = new DataView(bytes.buffer);
    header.setUint32(0, MARK, true);
    header.setUint32(4, bytes.length, true);
    header.setUint32(8, id, true);
    header.setUint32(12, this.arrays[0].length, true);
    header.setFloat64(16, this.time, true);
    header.setUint32(24, this.revision, true);
    header.setUint32(28, this.flags, true);
    let offset = HEADER_BYTES;
    for (const { buffer, byteOffset, byteLength } of this.arrays) {
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
      offset += byteLength;
    }
    return bytes;
  }
}
