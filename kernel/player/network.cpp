#include "player/network.hpp"

// Where the loader can pick a version to suit the processor, offer one with wider vectors.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define MINEPROOF_WIDE_VECTORS __attribute__((flatten, target_clones("avx2", "default")))
#else
#define MINEPROOF_WIDE_VECTORS
#endif

namespace mineproof {

namespace {

const OutcomeNetwork kOutcomeNetwork{
#include "player/outcome_network.inc"
};

const ShortlistNetwork kShortlistNetwork{
#include "player/shortlist_network.inc"
};

}  // namespace

MINEPROOF_WIDE_VECTORS float rate_outcome(const OutcomeNetwork::Features& features) {
  return kOutcomeNetwork(features);
}

MINEPROOF_WIDE_VECTORS float rate_for_shortlist(const ShortlistNetwork::Features& features) {
  return kShortlistNetwork(features);
}

}  // namespace mineproof
