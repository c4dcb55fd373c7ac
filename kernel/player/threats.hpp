// 50/50s that may yet come: a pair or a 2x2 block whose few witnesses could all turn out mines.
//
// An arrangement with such a tie is won half the time at best. So a guess inside a threat costs
// less than its risk suggests, and removes the threat.
#pragma once

#include <vector>

#include "counting/counter.hpp"

namespace mineproof {

struct Threat {
  Few cells;      // One pattern has mines on the even entries, and the other on the odd ones.
  Few witnesses;  // The unknown cells that could tell the patterns apart.
  double chance;  // That the witnesses are all mines and the cells hold one of the patterns.

  // That chance, estimated from single cells' risks in any later count.
  double estimate(const Counter& counter) const;
  bool involves(int cell) const;
};

// The threats with an estimated chance worth noting, the likeliest first.
void find_threats(const Knowledge& knowledge, const Counter& counter, std::vector<Threat>& threats);

// Counts, into `counter`, the arrangements in which the threat holds with its first pattern.
// The second has as many. False if there are none.
bool count_threat(const Threat& threat, Knowledge& knowledge, Counter& counter, Budget& budget);

}  // namespace mineproof
