#include "player/lookahead.hpp"

#include <algorithm>

#include "player/arithmetic.hpp"

namespace mineproof {

namespace {
constexpr double kLeastCountedThreat = 0.015;
constexpr double kNegligibleShare = 0.01;  // The rarest numbers take the value of the one before.
constexpr double kRounding = 1e-9;
}  // namespace

void Candidate::sum_outcomes() {
  value = 0;
  for (const Outcome& outcome : outcomes) value += outcome.chance * outcome.value;
}

void sort_best_first(std::span<Candidate> candidates) {
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(-candidate.value, candidate.guess.cell);
  });
}

std::span<Candidate> Lookahead::rank(Knowledge& knowledge, const Counter& counter,
                                     const Breadth& breadth, Budget& budget) {
  threats_ = threat_finder_.find(knowledge, counter);
  entries_ = shortlist_.rank(knowledge, counter, threats_, breadth.candidates);
  candidate_count_ = 0;
  for (const Shortlist::Entry& entry : entries_) {
    if (entry.score >= entries_[0].score - breadth.margin) add_candidate(entry.cell, counter);
  }
  return try_candidates(knowledge, counter, breadth, budget);
}

std::span<Candidate> Lookahead::try_cell(Knowledge& knowledge, const Counter& counter, int cell,
                                         const Breadth& breadth, Budget& budget) {
  threats_ = threat_finder_.find(knowledge, counter);
  candidate_count_ = 0;
  add_candidate(cell, counter);
  return try_candidates(knowledge, counter, breadth, budget);
}

std::span<Candidate> Lookahead::try_candidates(Knowledge& knowledge, const Counter& counter,
                                               const Breadth& breadth, Budget& budget) {
  budget.spend(knowledge.grid().area());
  weigh_threats(knowledge, counter, breadth.threats_counted, budget);
  for (Candidate& candidate : candidates()) try_numbers(candidate, knowledge, counter, budget);
  sort_best_first(candidates());
  return candidates();
}

void Lookahead::add_candidate(int cell, const Counter& counter) {
  if (candidate_count_ == candidates_.size()) candidates_.emplace_back();
  candidates_[candidate_count_++].guess = {cell, 1 - counter.risk(cell), 0};
}

void Lookahead::weigh_threats(Knowledge& knowledge, const Counter& counter, int counted,
                              Budget& budget) {
  const auto charge = [](Guess& guess, double chance) {
    guess.threat_loss += (1 - guess.threat_loss) * std::min(chance, 1.0) / 2;
  };
  found_free_guess_ = false;
  trust_.clear();
  for (const Threat& threat : threats_) {
    const bool is_counted = std::ssize(trust_) < counted && threat.chance >= kLeastCountedThreat;
    double chance = threat.chance;
    if (is_counted) {
      const bool possible = count_threat(threat, knowledge, trial_, budget);
      chance = possible ? 2 * double(trial_.odds().arrangements / counter.odds().arrangements) : 0;
    }
    trust_.push_back(chance / threat.chance);
    if (chance == 0) continue;

    for (int cell : threat.cells) {
      if (!is_counted || found_free_guess_ || candidates_[0].guess.safety == 1) break;
      if (counter.risk(cell) > chance / 2 * (1 + kRounding)) continue;
      found_free_guess_ = true;
      candidate_count_ = 0;
      add_candidate(cell, counter);
    }
    for (Candidate& candidate : candidates()) {
      Guess& guess = candidate.guess;
      if (threat.involves(guess.cell)) continue;
      charge(guess, is_counted ? chance * (1 - trial_.risk(guess.cell)) / guess.safety : chance);
    }
  }
}

void Lookahead::try_numbers(Candidate& candidate, Knowledge& knowledge, const Counter& counter,
                            Budget& budget) {
  const Guess& guess = candidate.guess;
  candidate.outcomes.clear();
  knowledge.assume(guess.cell, static_cast<uint8_t>(knowledge.known_mines_around(guess.cell)));
  trial_.prepare_trials(knowledge, guess.cell, budget);
  describer_.survey(knowledge, trial_.frontier());
  double left = guess.safety;
  for (int need = 0; need <= knowledge.unknown_around(guess.cell).size(); ++need) {
    if (!trial_.count_trial(knowledge, need, budget)) continue;
    const auto chance = double(trial_.odds().arrangements / counter.odds().arrangements);
    const auto features = describer_.describe(guess, need, chance / guess.safety, knowledge, trial_,
                                              threats_, trust_);
    const double value = exponential(std::clamp(rate_outcome(features), -20.0f, 0.5f));
    candidate.outcomes.push_back({need, chance, value, describer_.safe_cells(), features});
    left -= chance;
    if (left <= kNegligibleShare * guess.safety) break;
  }
  knowledge.retract(guess.cell);
  candidate.outcomes.back().chance += left;
  candidate.sum_outcomes();
}

}  // namespace mineproof
