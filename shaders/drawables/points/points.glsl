// Reads the frame's table of emitters and clouds. See drawables/points/point_plan.hpp.
#include "common/table.glsl"
#include "generated/points.glsl"

SHARED_TABLE(table8, uvec4, pointRows)
READ_PointHeader(loadHeaderAt, pointRows)
READ_PointGroup(loadGroupAt, pointRows)

const uint kPointNumberMask = (1u << kPointKindShift) - 1u;

PointHeader pointHeader() { return loadHeaderAt(0); }
PointGroup loadGroup(int index) { return loadGroupAt(kPointHeaderRows + index * kPointGroupRows); }
mat3x4 rowsOf(PointGroup group) { return mat3x4(group.rows[0], group.rows[1], group.rows[2]); }

// Returns the index of the group that has the particle or splat of this number.
int groupOf(uint kind, uint number) {
  PointHeader header = pointHeader();
  int low = int(kind == kSplatKind ? header.emitters : 0u);
  int end = int(header.emitters + (kind == kSplatKind ? header.clouds : 0u));
  while (end - low > 1) {
    int middle = (low + end) >> 1;
    bool later = loadGroup(middle).first <= number;
    low = later ? middle : low;
    end = later ? end : middle;
  }
  return low;
}

// It sums in the order that the processor does, so that both paths sort alike.
float weighed(vec4 weights, vec3 place) {
  precise float sum = ((weights.x * place.x + weights.y * place.y) + weights.z * place.z) + weights.w;
  return sum;
}

mat2x3 screenAxes() { return mat2x3(pointHeader().right, pointHeader().up); }
