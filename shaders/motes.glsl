// Reads the frame's table of emitters and clouds: MoteHeader and MoteGroup of plan/motes/mote_plan.hpp.
uniform usamplerBuffer moteTable;

const uint kArtKind = 0u;
const uint kParticleKind = 1u;
const uint kSplatKind = 2u;
const uint kMoteKindShift = 30u;
const uint kMoteNumberMask = 0x3fffffffu;
const int kHeaderRows = 7;
const int kGroupRows = 8;
const uint kAdditiveMotes = 16u;
const uint kFilteredMotes = 32u;

uvec4 moteRow(int row) { return texelFetch(moteTable, row); }
vec4 moteFloats(int row) { return uintBitsToFloat(moteRow(row)); }

struct Group {
  int at;  // its first row
  uint first;
  int detailsAt;
  uint flags;
  float layerSlot;
  mat3x4 rows;
  vec4 color;
};

Group loadGroup(int index) {
  int at = kHeaderRows + index * kGroupRows;
  uvec4 head = moteRow(at);
  return Group(at, head.x, int(head.z), head.w & 0xffffu, float(int(head.w >> 16)),
               mat3x4(moteFloats(at + 1), moteFloats(at + 2), moteFloats(at + 3)), unpackUnorm4x8(moteRow(at + 5).w));
}

// The index of the group that has the particle or splat of this number.
int groupOf(uint kind, uint number) {
  ivec2 counts = ivec2(moteRow(0).xy);
  int low = kind == kSplatKind ? counts.x : 0;
  int end = kind == kSplatKind ? counts.x + counts.y : counts.x;
  while (end - low > 1) {
    int middle = (low + end) >> 1;
    bool later = moteRow(kHeaderRows + middle * kGroupRows).x <= number;
    low = later ? middle : low;
    end = later ? end : middle;
  }
  return low;
}

// Summed in the order that the processor does, so that both paths sort alike.
float weighed(vec4 weights, vec3 place) {
  precise float sum = ((weights.x * place.x + weights.y * place.y) + weights.z * place.z) + weights.w;
  return sum;
}

mat2x3 screenAxes() { return mat2x3(moteFloats(2).xyz, moteFloats(3).xyz); }
float moteNearClip() { return moteFloats(2).w; }
float moteRank() { return moteFloats(3).w; }
