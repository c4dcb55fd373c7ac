#include "player/network.hpp"

namespace mineproof {

const OutcomeNetwork kOutcomeNetwork{
#include "player/outcome_network.inc"
};

const ShortlistNetwork kShortlistNetwork{
#include "player/shortlist_network.inc"
};

}  // namespace mineproof
