// Its twin, with the reason, is in gpu/geometry.hpp.
const uint kQuadsPerInstance = 256u;
