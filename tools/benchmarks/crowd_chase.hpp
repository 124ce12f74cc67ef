// 5,000 agents chase one target: with a flow field and a crowd, and with a path finder and a mover for each.
#pragma once

#include <string>
#include <vector>

namespace relief::bench {

std::vector<std::string> timeCrowdChase(int steps);

}  // namespace relief::bench
